//go:build unix

package store

import (
	"io/fs"
	"os"
	"syscall"
)

// giveToOwner gives a file that root has made to the owner of another.
func giveToOwner(path string, other fs.FileInfo) error {
	owner, known := other.Sys().(*syscall.Stat_t)
	if !known || os.Geteuid() != 0 {
		return nil
	}
	return os.Lchown(path, int(owner.Uid), int(owner.Gid))
}
