package simtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

const schemaBase = "discord:///"

// schemaSet compiles parts of the description. It presents each named schema as
// a document of its own, so that the compiler reads only the few that are used.
type schemaSet struct {
	compiler *jsonschema.Compiler
	named    map[string]json.RawMessage
}

func newSchemaSet(named map[string]json.RawMessage) *schemaSet {
	set := &schemaSet{compiler: jsonschema.NewCompiler(), named: named}
	set.compiler.UseLoader(set)
	return set
}

func (s *schemaSet) compile(schema json.RawMessage) (*jsonschema.Schema, error) {
	name := fmt.Sprint("inline", len(s.named))
	s.named[name] = schema
	return s.compiler.Compile(schemaBase + name)
}

// Load implements jsonschema.URLLoader.
func (s *schemaSet) Load(url string) (any, error) {
	schema, ok := s.named[strings.TrimPrefix(url, schemaBase)]
	if !ok {
		return nil, fmt.Errorf("no schema %s", url)
	}
	return jsonschema.UnmarshalJSON(bytes.NewReader(bytes.ReplaceAll(schema, []byte("#/components/schemas/"), []byte(schemaBase))))
}
