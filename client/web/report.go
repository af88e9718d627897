package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

//go:embed report
var reportFiles embed.FS

// ReportPage returns the page of a tournament's report, whose data package report
// writes beside it. A page on disk can import no modules and fetch nothing, so
// this one holds all of its own, in an import map.
func ReportPage() []byte {
	sources := map[string][]byte{}
	for _, files := range []embed.FS{assetFiles, reportFiles} {
		// Embedded files can always be listed and read.
		_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
			body, _ := files.ReadFile(name)
			sources[name] = withoutComments(body)
			return nil
		})
	}
	var scripts []byte
	imports := map[string]string{}
	for _, name := range modulesOf("report/main.js", sources) {
		scripts, imports[name] = append(scripts, sources[name]...), dataURL("text/javascript", standalone(name, sources[name]))
	}
	data := sharedData(scripts, nil)
	imports["assets/data.js"] = dataURL("text/javascript", builtInData(data))
	importMap, _ := json.Marshal(map[string]any{"imports": imports}) // strings always marshal
	digest := sha256.Sum256(importMap)
	return []byte(strings.NewReplacer(
		"IMPORT_MAP_DIGEST", base64.StdEncoding.EncodeToString(digest[:]), "IMPORT_MAP", string(importMap),
		"MAIN", dataURL("text/javascript", []byte(`import "report/main.js";`)), "ICON", dataURL("image/svg+xml", sources["assets/icon.svg"]),
		"STYLES", string(slices.Concat(data["palette.css"], sources["assets/base.css"], sources["report/report.css"], sources["report/viewer.css"])),
	).Replace(string(sources["report/index.html"])))
}

// standalone rids a module of its own address, to which nothing can be relative in a data: URL.
func standalone(name string, source []byte) []byte {
	for _, staticImport := range staticImports {
		source = staticImport.ReplaceAllFunc(source, func(statement []byte) []byte {
			relative := staticImport.FindSubmatch(statement)[1]
			return bytes.Replace(statement, relative, []byte(path.Join(path.Dir(name), string(relative))), 1)
		})
	}
	return bytes.ReplaceAll(source, []byte("import.meta.url"), []byte("location.href"))
}

// builtInData stands in for assets/data.js.
func builtInData(data map[string][]byte) []byte {
	files := map[string]json.RawMessage{}
	for name, body := range data {
		if path.Ext(name) == ".json" {
			files[name] = body
		}
	}
	all, _ := json.Marshal(files) // each was marshalled a moment ago
	return fmt.Appendf(nil, "const files = %s;\nexport async function fetchData(name) { return files[name]; }\n", all)
}

func dataURL(kind string, body []byte) string {
	return "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(body)
}
