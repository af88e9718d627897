package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

//go:embed index.html
var indexHTML string

//go:embed assets
var assetFiles embed.FS

const (
	revalidate  = "no-cache"
	keepForever = "public, max-age=31536000, immutable"
)

// A site is every file of the client, ready to send.
type site struct {
	// version is a digest of all assets. It is part of their URLs, so that a
	// browser never mixes the modules of two releases.
	version string
	assets  map[string]*file
	// pages holds the page for each depth of address: /, /r/ROOM and /r/ROOM/.
	pages [3]*file
}

func newSite() *site {
	s := &site{assets: map[string]*file{}}
	bodies := map[string][]byte{}
	// Embedded files can always be listed and read.
	_ = fs.WalkDir(assetFiles, "assets", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			body, _ := assetFiles.ReadFile(name)
			bodies[strings.TrimPrefix(name, "assets/")] = withoutComments(body)
		}
		return nil
	})
	maps.Copy(bodies, sharedData(slices.Concat(slices.Collect(maps.Values(bodies))...)))
	digest := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(bodies)) {
		s.assets[name] = newFile(name, bodies[name])
		digest.Write([]byte(name + s.assets[name].digest))
	}
	s.version = hex.EncodeToString(digest.Sum(nil)[:6])
	for depth := range s.pages {
		s.pages[depth] = newFile("index.html", s.page(depth))
	}
	return s
}

// Only a comment that begins its line is taken, since that can't be inside an
// ordinary string or a regular expression.
var leadingComment = regexp.MustCompile(`(?m)^[ \t]*(/\*(?s:.*?)\*/|//.*)`)

// withoutComments spares visitors the types and the prose, which are a fifth of
// the download. Every line keeps its number, so that errors point into the source.
func withoutComments(source []byte) []byte {
	return leadingComment.ReplaceAllFunc(source, func(comment []byte) []byte {
		return bytes.Repeat([]byte("\n"), bytes.Count(comment, []byte("\n")))
	})
}

// page fills in index.html. Naming every module up front saves a round trip for
// each level of imports.
func (s *site) page(depth int) []byte {
	assets := strings.Repeat("../", depth) + "assets/" + s.version
	var preloads strings.Builder
	for _, name := range slices.Sorted(maps.Keys(s.assets)) {
		if path.Ext(name) == ".js" {
			fmt.Fprintf(&preloads, `<link rel="modulepreload" href="%s/%s">`, assets, name)
		}
	}
	return []byte(strings.NewReplacer("ASSETS", assets, "<!-- modules -->", preloads.String()).Replace(indexHTML))
}

type file struct {
	contentType string
	digest      string
	body        []byte
	gzipped     func() []byte
}

func newFile(name string, body []byte) *file {
	digest := sha256.Sum256(body)
	return &file{
		contentType: contentType(name),
		digest:      hex.EncodeToString(digest[:8]),
		body:        body,
		gzipped:     sync.OnceValue(func() []byte { return compress(body) }),
	}
}

// contentType avoids package mime, whose answers depend on the host: some
// Windows registries call JavaScript plain text, which browsers refuse to run.
func contentType(name string) string {
	switch path.Ext(name) {
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	case ".json":
		return "application/json"
	case ".svg":
		return "image/svg+xml"
	}
	return "text/html; charset=utf-8"
}

func compress(body []byte) []byte {
	var packed bytes.Buffer
	// The level is valid, and a buffer takes every write.
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = w.Write(body)
	_ = w.Close()
	return packed.Bytes()
}

func (f *file) serve(w http.ResponseWriter, r *http.Request, caching string) {
	body, tag := f.body, f.digest
	if acceptsGzip(r) {
		body, tag = f.gzipped(), tag+"-gzip"
		w.Header().Set("Content-Encoding", "gzip")
	}
	w.Header().Set("Content-Type", f.contentType)
	w.Header().Set("Cache-Control", caching)
	w.Header().Set("ETag", strconv.Quote(tag))
	w.Header().Add("Vary", "Accept-Encoding")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		coding, weight, _ := strings.Cut(strings.ReplaceAll(offer, " ", ""), ";q=")
		if strings.EqualFold(coding, "gzip") {
			q, err := strconv.ParseFloat(weight, 64)
			return err != nil || q > 0
		}
	}
	return false
}
