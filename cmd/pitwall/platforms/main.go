// Platforms type-checks the project for macOS and Windows. Compiling for them finds the same faults, and takes minutes on a cold cache.
package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
	"path/filepath"

	"golang.org/x/tools/go/packages"
)

// main runs in the project's root.
func main() {
	root, err := os.Getwd()
	if err != nil {
		log.Fatal(err)
	}
	for system, processor := range map[string]string{"darwin": "arm64", "windows": "amd64"} {
		all, err := packages.Load(&packages.Config{
			Mode: packages.NeedName | packages.NeedImports | packages.NeedDeps | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesSizes,
			Env:  append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor),
			ParseFile: func(files *token.FileSet, name string, source []byte) (*ast.File, error) {
				file, err := parser.ParseFile(files, name, source, parser.SkipObjectResolution)
				if path, _ := filepath.Rel(root, name); err == nil && !filepath.IsLocal(path) {
					dropBodies(file)
				}
				return file, err
			},
		}, "pitwall/...")
		if err != nil {
			log.Fatal(err)
		}
		for _, ours := range all {
			ours.Imports = nil // a library without its bodies has errors of its own
		}
		if len(all) == 0 || packages.PrintErrors(all) > 0 {
			log.Fatalf("the project does not compile for %s", system)
		}
	}
}

// dropBodies leaves what the project can see of a library's file.
func dropBodies(file *ast.File) {
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok {
			function.Body = nil
		}
	}
}
