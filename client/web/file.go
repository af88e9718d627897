package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	revalidate  = "no-cache"
	keepForever = "public, max-age=31536000, immutable"
)

// A file is one answer, ready to send.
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

// A compressor takes about a megabyte, and a first visit needs one for each module.
var compressors = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzip.BestCompression) // the level is valid
	return w
}}

func compress(body []byte) []byte {
	var packed bytes.Buffer
	w := compressors.Get().(*gzip.Writer)
	defer compressors.Put(w)
	w.Reset(&packed)
	_, _ = w.Write(body) // a buffer takes every write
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
