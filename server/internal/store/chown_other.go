//go:build !unix

package store

import "io/fs"

// giveToOwner has nothing to do where a new file takes its folder's permissions.
func giveToOwner(string, fs.FileInfo) error { return nil }
