package ssh

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/hmac"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"
	"golang.org/x/crypto/ssh"
)

const rsaBits = 3072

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

// A spareKey serves clients that don't know the kind of the first. It is made when
// one comes, and no identity depends on it.
type spareKey struct {
	keyType string
	// signer returns nil if the key can't be had.
	signer func() ssh.Signer
}

func spareKeys(path string, log *slog.Logger) []spareKey {
	spare := func(keyType, suffix string, generate generator) spareKey {
		return spareKey{keyType, sync.OnceValue(func() ssh.Signer {
			key, err := loadKey(path+suffix, generate)
			if err != nil {
				log.Error("SSH clients that need this kind of host key are refused", "kind", keyType, "error", err)
				return nil
			}
			log.Info("an SSH client needs another kind of host key", "kind", keyType, "fingerprint", ssh.FingerprintSHA256(key.signer.PublicKey()))
			return key.signer
		})}
	}
	return []spareKey{
		spare(ssh.KeyAlgoECDSA256, "_ecdsa", func() (crypto.Signer, error) { return ecdsa.GenerateKey(elliptic.P256(), rand.Reader) }),
		spare(ssh.KeyAlgoRSA, "_rsa", func() (crypto.Signer, error) { return rsa.GenerateKey(rand.Reader, rsaBits) }),
	}
}

type generator func() (crypto.Signer, error)

func loadHostKey(path string) (hostKey, error) {
	return loadKey(path, func() (crypto.Signer, error) {
		_, private, err := ed25519.GenerateKey(nil)
		return private, err
	})
}

func loadKey(path string, generate generator) (hostKey, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err := makeHostKey(path, generate); err != nil {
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
func makeHostKey(path string, generate generator) error {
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
	private, err := generate()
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
