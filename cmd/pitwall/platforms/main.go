// Platforms type-checks the project for macOS and Windows. Compiling for them finds the same faults, and takes minutes on a cold cache.
package main

import (
	"log"
	"os"

	"golang.org/x/tools/go/packages"
)

func main() {
	for system, processor := range map[string]string{"darwin": "arm64", "windows": "amd64"} {
		all, err := packages.Load(&packages.Config{
			Mode: packages.NeedName | packages.NeedImports | packages.NeedDeps | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesSizes,
			Env:  append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor),
		}, "pitwall/...")
		if err != nil {
			log.Fatal(err)
		}
		if len(all) == 0 || packages.PrintErrors(all) > 0 {
			log.Fatalf("the project does not compile for %s", system)
		}
	}
}
