package main

import (
	"crypto/tls"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"sync"
)

// A certificate follows its files, so that a renewal needs no restart.
type certificate struct {
	certFile, keyFile string
	log               *slog.Logger

	mu      sync.Mutex
	current *tls.Certificate
	loaded  [2]fs.FileInfo // nil for a file that was missing
}

func tlsConfig(certFile, keyFile string, log *slog.Logger) (*tls.Config, error) {
	c := &certificate{certFile: certFile, keyFile: keyFile, log: log}
	if err := c.load(); err != nil {
		return nil, err
	}
	// Websockets need HTTP/1.1, and the page is too small to gain from HTTP/2.
	return &tls.Config{GetCertificate: c.get, NextProtos: []string{"http/1.1"}}, nil
}

func (c *certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if files := c.files(); !unchanged(c.loaded[0], files[0]) || !unchanged(c.loaded[1], files[1]) {
		if err := c.load(); err != nil {
			c.log.Warn("keeping the old certificate", "error", err)
		} else {
			c.log.Info("loaded a new certificate", "file", c.certFile)
		}
	}
	return c.current, nil
}

func (c *certificate) load() error {
	c.loaded = c.files()
	pair, err := tls.LoadX509KeyPair(c.certFile, c.keyFile)
	if err != nil {
		return fmt.Errorf("can't use the certificate %s with the key %s: %w", c.certFile, c.keyFile, err)
	}
	c.current = &pair
	return nil
}

func (c *certificate) files() (files [2]fs.FileInfo) {
	for i, name := range []string{c.certFile, c.keyFile} {
		files[i], _ = os.Stat(name)
	}
	return files
}

// unchanged looks at more than the time, which a file that was moved into place
// may share with the one before it.
func unchanged(before, after fs.FileInfo) bool {
	if before == nil || after == nil {
		return before == after
	}
	return os.SameFile(before, after) && before.ModTime().Equal(after.ModTime())
}
