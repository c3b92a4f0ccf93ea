package kernel

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"
)

const (
	protocolVersion = "5.3"
	delimiter       = "<IDS|MSG>"
)

// object is a JSON object.
type object = map[string]any

// A message is a request, or one of GoNB's messages, as it was received.
type message struct {
	frames  [][]byte
	route   [][]byte        // the frames before the delimiter, which a reply repeats
	header  json.RawMessage // kept whole, as the parent header of all that follows from it
	kind    string          // such as "execute_request"
	content json.RawMessage

	id, parentID string
	parentClient string

	client  string   // new for each page that is opened
	cellID  string   // of the cell to run, if an editor names it
	deleted []string // the cells that the editor has deleted since its last request
	inputs  string   // if a control started the run, the values that the reader has chosen, as JSON
}

// replaces reports whether the outputs of the cell with this id are gone, as of the request.
func (m *message) replaces(cellID string) bool {
	return cellID != "" && (cellID == m.cellID || slices.Contains(m.deleted, cellID))
}

// A codec turns messages into signed frames and back.
type codec struct {
	key     []byte // empty: messages are not signed
	session string
}

func newCodec(key string) codec {
	return codec{key: []byte(key), session: rand.Text()}
}

// sign returns the signature of a message's header, parent header, metadata and content.
func (c codec) sign(parts [][]byte) []byte {
	if len(c.key) == 0 {
		return []byte{}
	}
	mac := hmac.New(sha256.New, c.key)
	for _, part := range parts {
		mac.Write(part)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

func (c codec) decode(frames [][]byte) (*message, error) {
	at := slices.IndexFunc(frames, func(f []byte) bool { return string(f) == delimiter })
	if at < 0 || len(frames) < at+6 {
		return nil, errors.New("frames are missing")
	}
	signature, parts := frames[at+1], frames[at+2:at+6]
	if len(c.key) > 0 && !hmac.Equal(signature, c.sign(parts)) {
		return nil, errors.New("the signature is wrong")
	}
	var header struct {
		Kind    string `json:"msg_type"`
		Session any    `json:"session"`
		ID      any    `json:"msg_id"`
	}
	if err := json.Unmarshal(parts[0], &header); err != nil {
		return nil, fmt.Errorf("the header is damaged: %w", err)
	}
	if header.Kind == "" {
		return nil, errors.New("the header has no msg_type")
	}
	var metadata struct {
		CellID  string          `json:"cellId"`
		Deleted []string        `json:"deletedCells"`
		Inputs  json.RawMessage `json:"knightbookInputs"`
	}
	var parent struct {
		ID      string `json:"msg_id"`
		Session string `json:"session"`
	}
	_ = json.Unmarshal(parts[1], &parent)   // a request has none
	_ = json.Unmarshal(parts[2], &metadata) // the protocol does not say what it holds
	return &message{
		frames: frames, route: frames[:at], header: parts[0], kind: header.Kind, content: parts[3],
		id: fmt.Sprint(header.ID), parentID: parent.ID, parentClient: parent.Session,
		client: fmt.Sprint(header.Session), cellID: metadata.CellID, deleted: metadata.Deleted, inputs: string(metadata.Inputs),
	}, nil
}

// encode returns the frames of a message that follows from parent, which is
// nil for one that follows from none.
func (c codec) encode(route [][]byte, parent *message, kind string, content object) ([][]byte, error) {
	header, err := marshal(object{
		"msg_id":   rand.Text(),
		"msg_type": kind,
		"session":  c.session,
		"username": "kernel",
		"date":     time.Now().UTC().Format("2006-01-02T15:04:05.000000Z"),
		"version":  protocolVersion,
	})
	if err != nil {
		return nil, err
	}
	body, err := marshal(content)
	if err != nil {
		return nil, err
	}
	parts := [][]byte{header, []byte("{}"), []byte("{}"), body}
	if parent != nil {
		parts[1] = parent.header
	}
	return slices.Concat(route, [][]byte{[]byte(delimiter), c.sign(parts)}, parts), nil
}

// marshal is json.Marshal without the escapes for HTML, which would swell figures.
func marshal(v any) ([]byte, error) {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	err := enc.Encode(v)
	return bytes.TrimSuffix(b.Bytes(), []byte("\n")), err
}
