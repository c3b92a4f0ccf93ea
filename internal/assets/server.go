package assets

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"
)

// errRefused is the cause when a source answered, but wants other credentials.
var errRefused = errors.New("access was refused")

// retryPauses are the waits before asking a busy server again.
var retryPauses = []time.Duration{500 * time.Millisecond, 2 * time.Second}

// credentials matches up to the last @, since people leave characters such as /
// unescaped in a password.
var credentials = regexp.MustCompile(`://.*@`)

// bareCredentials matches an address with a password that lacks its scheme.
var bareCredentials = regexp.MustCompile(`^[^/\\:]{2,}:[^/\\].*@`)

// redact takes the user name and password out of a URL, or of a line that quotes one.
func redact(text string) string { return credentials.ReplaceAllString(text, "://***@") }

// server reads files under a base URL. Its errors never hold the URL's credentials.
func server(ctx context.Context, base string) reader {
	base = strings.TrimSuffix(base, "/")
	var unreachable error // asking again would only make the user wait again
	if u, err := url.Parse(base); err != nil || u.Scheme != "http" && u.Scheme != "https" {
		unreachable = fmt.Errorf("%s is not an http or https URL; in a password, write / as %%2F, # as %%23, ? as %%3F and %% as %%25", redact(base))
	}
	return func(path string) ([]byte, error) {
		if unreachable != nil {
			return nil, unreachable
		}
		data, status, err := getWithRetries(ctx, base+"/"+path)
		shown := redact(base) + "/" + path
		if failure, ok := errors.AsType[*url.Error](err); ok {
			err = failure.Err
		}
		switch {
		case err != nil:
			unreachable = fmt.Errorf("%s: %w", shown, err)
			return nil, unreachable
		case status == http.StatusOK:
			return data, nil
		case status == http.StatusNotFound:
			return nil, fmt.Errorf("%s: %w", shown, fs.ErrNotExist)
		case status == http.StatusUnauthorized, status == http.StatusForbidden, status == http.StatusProxyAuthRequired:
			return nil, fmt.Errorf("%s: %w (%d %s)", shown, errRefused, status, http.StatusText(status))
		}
		err = fmt.Errorf("%s: %d %s", shown, status, http.StatusText(status))
		if busy(status) {
			unreachable = err
		}
		return nil, err
	}
}

func busy(status int) bool { return status >= 500 || status == http.StatusTooManyRequests }

// getWithRetries asks again while the server is busy or breaks off its answer.
func getWithRetries(ctx context.Context, address string) (data []byte, status int, err error) {
	for try := 0; ; try++ {
		data, status, err = get(ctx, address)
		brokenOff := errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
		if try == len(retryPauses) || !busy(status) && !brokenOff {
			return data, status, err
		}
		select {
		case <-time.After(retryPauses[try]):
		case <-ctx.Done():
			return nil, 0, ctx.Err()
		}
	}
}

func get(ctx context.Context, address string) (data []byte, status int, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, 0, err
	}
	resp, err := (&http.Client{Timeout: fetchTimeout}).Do(req)
	if err != nil {
		return nil, 0, err
	}
	defer resp.Body.Close()
	data, err = io.ReadAll(io.LimitReader(resp.Body, maxFileSize))
	return data, resp.StatusCode, err
}
