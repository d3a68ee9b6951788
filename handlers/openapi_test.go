package handlers

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"
	"github.com/goccy/go-yaml"
	"github.com/invopop/jsonschema"

	"pitwall/runs/engine"
)

var rewrite = flag.Bool("rewrite-openapi", false, "write docs/openapi.yaml")

func TestOpenAPIHasEachPublicRouteAndNoOther(t *testing.T) {
	described := map[string]bool{}
	for _, o := range operations {
		described[o.route] = true
	}
	err := chi.Walk(new(Server).api().(chi.Routes), func(method, route string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		name := method + " " + strings.TrimSuffix(route, "/")
		if private := route == "/hello" || strings.HasPrefix(route, "/parent/"); !private && !described[name] {
			t.Errorf("%s is served and not described. Add it to openapi_routes_test.go, then run `make generate`", name)
		}
		delete(described, name)
		return nil
	})
	if err != nil || len(described) > 0 {
		t.Errorf("described and not served: %v (%v)", slices.Collect(maps.Keys(described)), err)
	}
}

func TestOpenAPIFileIsCurrent(t *testing.T) {
	t.Chdir("..")
	const file = "docs/openapi.yaml"
	want := describeAPI(t)
	if *rewrite {
		if err := os.WriteFile(file, want, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(file); !bytes.Equal(got, want) {
		t.Errorf("%s is not what the code gives. Run `make generate` and commit the result", file)
	}
}

func describeAPI(t *testing.T) []byte {
	t.Helper()
	s := newSchemas(t)
	paths := map[string]object{}
	for _, o := range operations {
		method, route, _ := strings.Cut(o.route, " ")
		described := object{"operationId": o.id, "summary": o.summary, "responses": object{
			"200":     object{"description": "Done.", "content": s.content(o.answer, false)},
			"default": object{"$ref": "#/components/responses/Failure"},
		}}
		if o.body != nil {
			described["requestBody"] = object{"content": s.content(o.body, true)}
		}
		if o.parameters != nil {
			described["parameters"] = o.parameters
		}
		if paths[route] == nil {
			paths[route] = object{}
		}
		paths[route][strings.ToLower(method)] = described
	}
	text := []byte("# `make generate` writes this from the Go types and handlers/openapi_routes_test.go.\n")
	for _, part := range []object{
		{"openapi": "3.1.0"},
		{"info": object{"title": "Pitwall", "version": "1", "description": "server.json in the data folder has the url and the token. Answers may gain fields."}},
		{"servers": []object{{"url": "http://127.0.0.1:7433/api/v1"}}},
		{"security": []object{{"token": []string{}}}},
		{"paths": paths},
		{"components": object{
			"securitySchemes": object{"token": object{"type": "http", "scheme": "bearer"}},
			"responses":       object{"Failure": object{"description": "Not done.", "content": s.content(Failure{}, false)}},
			"schemas":         s.named,
		}},
	} {
		encoded, err := json.Marshal(part)
		if err == nil {
			encoded, err = yaml.JSONToYAML(bytes.ReplaceAll(encoded, []byte("#/$defs/"), []byte("#/components/schemas/")))
		}
		if err != nil {
			t.Fatal(err)
		}
		text = append(text, encoded...)
	}
	return text
}

// schemas makes JSON Schemas of Go types, with their comments.
type schemas struct {
	reflector jsonschema.Reflector
	named     jsonschema.Definitions
}

func newSchemas(t *testing.T) *schemas {
	s := &schemas{named: jsonschema.Definitions{}}
	types := map[string]reflect.Type{}
	s.reflector = jsonschema.Reflector{Anonymous: true, AllowAdditionalProperties: true, Mapper: special, Namer: func(of reflect.Type) string {
		name := cmp.Or(schemaNames[of.String()], of.Name())
		if other, taken := types[name]; taken && other != of && of.Kind() == reflect.Struct && name != "" {
			t.Errorf("%v and %v would share a schema. Name one of them in schemaNames", of, other)
		}
		types[name] = of
		return name
	}}
	for _, dir := range []string{"runs", "agents", "handlers"} {
		if err := s.reflector.AddGoComments("pitwall", dir); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

// content describes a body. In a request, every field may be left out.
func (s *schemas) content(value any, request bool) object {
	media := "application/json"
	if l, ok := value.(lines); ok {
		media, value = "application/x-ndjson", l.each
	}
	s.reflector.RequiredFromJSONSchemaTags = request
	schema := s.reflector.Reflect(value)
	for name, named := range schema.Definitions {
		if _, known := s.named[name]; !known || request {
			s.named[name] = named
			allowNull(named)
		}
	}
	schema.Definitions, schema.Version = nil, ""
	return object{media: object{"schema": schema}}
}

// allowNull follows encoding/json, which writes a nil slice or map as null.
func allowNull(of *jsonschema.Schema) {
	for _, name := range of.Required {
		if field := of.Properties.Value(name); field.Type == "array" || field.Type == "object" {
			field.Extras, field.Type = object{"type": []string{field.Type, "null"}}, ""
		}
	}
}

// special gives the schemas that reflection cannot: a caller's public part, and the values of a named string.
func special(of reflect.Type) *jsonschema.Schema {
	if of == reflect.TypeFor[engine.Caller]() {
		caller := &jsonschema.Schema{Type: "object", Properties: jsonschema.NewProperties()}
		caller.Properties.Set("cwd", &jsonschema.Schema{Type: "string", Description: "A full path."})
		caller.Properties.Set("env", &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{Type: "string"}, Description: "NAME=value; the server's own when absent."})
		return caller
	}
	dir, ours := strings.CutPrefix(of.PkgPath(), "pitwall/")
	if !ours || of.Kind() != reflect.String {
		return nil
	}
	schema := &jsonschema.Schema{Type: "string"}
	files, _ := filepath.Glob(path.Join(dir, "*.go"))
	for _, name := range files {
		file, _ := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution) // it has just been compiled
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Values) == 1 {
				kind, _ := spec.Type.(*ast.Ident)
				if value, ok := spec.Values[0].(*ast.BasicLit); ok && kind.String() == of.Name() {
					schema.Examples = append(schema.Examples, strings.Trim(value.Value, `"`))
				}
			}
		}
	}
	return schema
}
