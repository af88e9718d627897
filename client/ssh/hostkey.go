package ssh

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/x509"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"golang.org/x/crypto/ssh"
)

type hostKey struct {
	signer ssh.Signer
	secret []byte
}

// token is a player's identity. Public keys are public, so it takes the host's
// secret too: otherwise anyone could present it over the websocket.
func (k hostKey) token(player ssh.PublicKey) string {
	mac := hmac.New(sha256.New, k.secret)
	mac.Write([]byte("snake player\x00"))
	mac.Write(player.Marshal())
	return hex.EncodeToString(mac.Sum(nil))
}

func loadHostKey(path string) (hostKey, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err := makeHostKey(path); err != nil {
			return hostKey{}, fmt.Errorf("the SSH host key can't be made: %w", err)
		}
		text, err = os.ReadFile(path)
	}
	if err != nil {
		return hostKey{}, fmt.Errorf("the SSH host key can't be read: %w", err)
	}
	key, err := parseHostKey(text)
	if err != nil {
		return hostKey{}, fmt.Errorf("%s is not a private key without a passphrase (%w): restore it, or move it away to have a new one made", path, err)
	}
	return key, nil
}

func parseHostKey(text []byte) (key hostKey, err error) {
	private, err := ssh.ParseRawPrivateKey(text)
	if err != nil {
		return key, err
	}
	if pointer, ok := private.(*ed25519.PrivateKey); ok {
		private = *pointer
	}
	if key.signer, err = ssh.NewSignerFromKey(private); err != nil {
		return key, err
	}
	// Unlike the file's text, this survives a new comment or other line ends.
	key.secret, err = x509.MarshalPKCS8PrivateKey(private)
	return key, err
}

// makeHostKey writes a whole key or none, and never replaces one.
func makeHostKey(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	if _, err := os.Lstat(path); err == nil {
		return nil
	}
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	block, err := ssh.MarshalPrivateKey(private, "snake-server")
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*") // readable by its owner alone
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(pem.Encode(draft, block), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
