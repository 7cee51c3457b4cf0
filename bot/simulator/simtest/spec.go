package simtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"twenty48/bot/simulator"
)

// specFile is Discord's OpenAPI description, relative to the module's root.
const (
	sharedFolder = "../shared"
	specFile     = sharedFolder + "/discord/openapi.json"
)

// packageDir is taken before any test can change the working directory.
var packageDir, _ = os.Getwd()

var loadSpec = sync.OnceValues(func() (*spec, error) { return readSpec(filepath.Join(moduleRoot(), specFile)) })

func moduleRoot() string {
	for dir := packageDir; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil || dir == filepath.Dir(dir) {
			return dir
		}
	}
}

func sharedFolderAbsent() bool {
	_, err := os.Stat(filepath.Join(moduleRoot(), sharedFolder))
	return errors.Is(err, fs.ErrNotExist)
}

// specCheck returns nil where the shared folder is absent. Where it is there, the description must be too.
func specCheck(t testing.TB) func(simulator.Call) error {
	t.Helper()
	if sharedFolderAbsent() {
		t.Logf("requests are not checked against Discord's OpenAPI description: %s is absent", sharedFolder)
		return nil
	}
	description, err := loadSpec()
	if err != nil {
		t.Fatalf("Discord's OpenAPI description: %v", err)
	}
	return description.check
}

// spec holds the operations of the description that the simulator serves.
type spec struct {
	operations map[simulator.Route]operation
}

type operation struct {
	// body is nil where the operation takes none.
	body  *jsonschema.Schema
	query map[string]*jsonschema.Schema
}

var pathParameter = regexp.MustCompile(`\{\w+\}`)

// readSpec compiles everything at once, so that no call pays for it against
// the three-second deadline.
func readSpec(path string) (*spec, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var document struct {
		Paths      map[string]map[string]json.RawMessage
		Components struct{ Schemas map[string]json.RawMessage }
	}
	if err := json.Unmarshal(data, &document); err != nil {
		return nil, err
	}
	described := map[string]json.RawMessage{}
	for path, methods := range document.Paths {
		for method, raw := range methods {
			described[strings.ToUpper(method)+" "+pathParameter.ReplaceAllString(path, "{}")] = raw
		}
	}
	// The documentation has media channels, which the description leaves out.
	named := document.Components.Schemas
	named["ChannelTypes"] = fmt.Appendf(nil, `{"anyOf":[%s,{"const":%d}]}`, named["ChannelTypes"], simulator.MediaChannel)
	schemas := newSchemaSet(named)
	s := &spec{operations: map[simulator.Route]operation{}}
	for _, route := range simulator.Routes() {
		raw, ok := described[pathParameter.ReplaceAllString(string(route), "{}")]
		if !ok {
			return nil, fmt.Errorf("%s is not described", route)
		}
		if s.operations[route], err = compileOperation(schemas, raw); err != nil {
			return nil, fmt.Errorf("%s: %w", route, err)
		}
	}
	return s, nil
}

func compileOperation(schemas *schemaSet, raw json.RawMessage) (op operation, err error) {
	var described struct {
		Parameters []struct {
			Name, In string
			Schema   json.RawMessage
		}
		RequestBody struct {
			Content map[string]struct{ Schema json.RawMessage }
		}
	}
	if err := json.Unmarshal(raw, &described); err != nil {
		return op, err
	}
	op.query = map[string]*jsonschema.Schema{}
	for _, parameter := range described.Parameters {
		if parameter.In != "query" {
			continue
		}
		if op.query[parameter.Name], err = schemas.compile(parameter.Schema); err != nil {
			return op, err
		}
	}
	if body, ok := described.RequestBody.Content["application/json"]; ok {
		op.body, err = schemas.compile(body.Schema)
	}
	return op, err
}

func (s *spec) check(call simulator.Call) error {
	op, ok := s.operations[call.Route]
	if !ok {
		return errors.New("no such operation")
	}
	for name, values := range call.Query {
		schema := op.query[name]
		if schema == nil {
			return fmt.Errorf("no query parameter %q", name)
		}
		// A query value has no type of its own: it may stand for text, a number or a boolean.
		if slices.ContainsFunc(values, func(v string) bool { return schema.Validate(v) != nil && validate(schema, []byte(v)) != nil }) {
			return fmt.Errorf("query parameter %s=%q is invalid", name, values)
		}
	}
	switch {
	case op.body == nil && len(call.Body) > 0:
		return errors.New("the operation takes no body")
	case op.body == nil:
		return nil
	case call.Route == simulator.OverwriteCommands:
		return validate(op.body, quotedPermissions.ReplaceAll(call.Body, []byte("$1$2")))
	default:
		return validate(op.body, call.Body)
	}
}

// quotedPermissions finds a place where the description and the
// documentation disagree: an integer there, a decimal string here.
var quotedPermissions = regexp.MustCompile(`("default_member_permissions"\s*:\s*)"(\d+)"`)

func validate(schema *jsonschema.Schema, data []byte) error {
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}
