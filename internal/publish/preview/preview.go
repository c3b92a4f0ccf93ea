// Package preview serves a site on the loopback interface, builds it again when
// a notebook is saved, and reloads the browser.
//
// The site is held in memory, so no request can reach a file on disk.
package preview

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"example.com/knightbook/internal/site"
)

// A Site is what a preview shows.
type Site struct {
	// Paths are its notebooks, or folders of them.
	Paths []string
	// Home is the page that the address of the preview leads to, or "" for the index.
	Home string
	// Build makes the site. Its context is cancelled when a newer save makes the
	// result useless. Calls never overlap. Rerun says that Go source or data which
	// cells may use has changed, so that earlier outputs no longer hold.
	Build func(ctx context.Context, rerun bool) (site.Files, error)
	// Complete, if set, follows a good Build once that is being served. It returns
	// the site with what is slow to make, or nil if there is no such thing.
	Complete func(ctx context.Context) (site.Files, error)
	// Warnings is called after Build and after Complete. It returns all the warnings
	// of that build so far, which every page shows.
	Warnings func() []string
	// Mentioned is called after each build. It returns the paths that the notebooks
	// name in their code and in their prose.
	Mentioned func() (inCode, inProse []string)
	// Listed, if set, is called between builds. It returns the paths of the files that the notebooks list.
	Listed func() []string
}

// Listen opens a port on the loopback interface. Port 0 takes any that is free.
func Listen(port int) (net.Listener, error) {
	return net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
}

// Serve builds the site and serves it until ctx ends. It builds again whenever
// a notebook changes, or a file that it mentions or lists, or Go source that it may import.
func Serve(ctx context.Context, listener net.Listener, s Site) error {
	defer listener.Close()
	w := newWatcher(s.Paths)
	pages := newServer(s.Home)
	web := &http.Server{Handler: pages, ReadHeaderTimeout: 10 * time.Second}
	defer web.Close()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	go func() { fail(web.Serve(listener)) }()

	mentioned := mentions{}
	for saved := nothing; ctx.Err() == nil; {
		rerun := saved == dependency
		pages.begin()
		buildCtx, cancel := context.WithCancel(ctx)
		built, done := make(chan struct{}), make(chan struct{})
		go func() {
			defer close(done)
			start := time.Now()
			files, err := s.Build(buildCtx, rerun)
			inCode, inProse := s.Mentioned()
			mentioned.follow(inCode, inProse, s.Listed, start)
			if buildCtx.Err() == nil {
				pages.finish(files, s.Warnings(), err)
			}
			close(built)
			if err != nil || s.Complete == nil {
				return
			}
			if files, err := s.Complete(buildCtx); buildCtx.Err() == nil && (files != nil || err != nil) {
				pages.finish(files, s.Warnings(), err)
			}
		}()
		poll := func() change {
			select {
			case <-built:
				return mentioned.poll()
			default: // cells may be writing those files
				return nothing
			}
		}
		// A failing cell may write a picture, which must not start another build.
		for saved = w.wait(ctx, poll); saved == picture && pages.current().err != nil; {
			saved = w.wait(ctx, poll)
		}
		cancel()
		<-done
	}
	if err := context.Cause(ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}
