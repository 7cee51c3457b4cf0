package simulator

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strings"
)

// request is a REST call with its body read.
type request struct {
	*http.Request
	call        Call
	files       []upload
	malformed   *refusal
	offSpec     error
	interaction *Interaction
}

type upload struct {
	index       int
	name        string
	description string
	data        []byte
}

func readRequest(route Route, raw *http.Request) (*request, error) {
	r := &request{Request: raw, call: Call{Route: route, Method: raw.Method, Path: strings.TrimPrefix(raw.URL.Path, apiPrefix)}}
	if raw.URL.RawQuery != "" {
		r.call.Query = raw.URL.Query()
	}
	body := bytes.NewBuffer(make([]byte, 0, min(max(raw.ContentLength, 0), maxUploadBytes)+bytes.MinRead))
	if _, err := body.ReadFrom(raw.Body); err != nil {
		return nil, err
	}
	r.malformed = r.parseBody(raw.Header.Get("Content-Type"), body.Bytes())
	return r, nil
}

func (r *request) parseBody(contentType string, body []byte) *refusal {
	if len(body) == 0 {
		return nil
	}
	switch mediaType, params, _ := mime.ParseMediaType(contentType); mediaType {
	case "application/json":
		r.call.Body = body
		return nil
	case "multipart/form-data":
		return r.parseParts(multipart.NewReader(bytes.NewReader(body), params["boundary"]))
	default:
		return invalid("Content-Type %q is neither JSON nor multipart", contentType)
	}
}

func (r *request) parseParts(parts *multipart.Reader) *refusal {
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return invalid("multipart body: %v", err)
		}
		data, err := io.ReadAll(part)
		if err != nil {
			return invalid("multipart body: %v", err)
		}
		if part.FormName() == "payload_json" {
			r.call.Body = data
			continue
		}
		file := upload{name: part.FileName(), data: data}
		if _, err := fmt.Sscanf(part.FormName(), "files[%d]", &file.index); err != nil || file.name == "" {
			return invalid("part %q is neither payload_json nor a named files[n]", part.FormName())
		}
		if len(data) > maxUploadBytes {
			return refuse(http.StatusRequestEntityTooLarge, 40005, InvalidRequest, "Request entity too large")
		}
		r.files = append(r.files, file)
	}
}

func (r *request) decode(into any) *refusal {
	if err := json.Unmarshal(r.call.Body, into); err != nil {
		return invalid("%v", err)
	}
	return nil
}
