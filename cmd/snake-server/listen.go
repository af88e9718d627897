package main

import (
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"syscall"

	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/protocol"
)

// listeners are the server's open ports. Those that are off are nil.
type listeners struct {
	game, redirect, ssh, metrics net.Listener
	// acme is set if the game's certificate comes from an authority.
	acme *acmeCertificate
}

// listen opens every port or none.
func (c *commandLine) listen(log *slog.Logger) (ports listeners, err error) {
	if c.Listen == "" {
		return ports, cli.Usagef("--listen needs an address, such as :%d", protocol.DefaultPort)
	}
	var secure *tls.Config
	if c.TLSCert != "" {
		if secure, err = tlsConfig(c.TLSCert, c.TLSKey, log); err != nil {
			return ports, err
		}
	}
	var acme *acmeCertificate
	if c.Domain != "" {
		if acme, err = c.acmeCertificate(log); err != nil {
			return ports, err
		}
		secure = acme.tlsConfig()
	}
	open := func(flag string, at address) (listener net.Listener) {
		if at != "" && err == nil {
			if listener, err = net.Listen("tcp", string(at)); err != nil {
				err = fmt.Errorf("can't listen on %s: %s", at, explainListenError(flag, err))
			}
		}
		return listener
	}
	ports = listeners{open("--listen", c.Listen), open("--redirect", address(c.Redirect)), open("--ssh", c.SSH), open("--metrics", c.Metrics), acme}
	if err != nil {
		ports.close()
		return listeners{}, err
	}
	if secure != nil {
		ports.game = tls.NewListener(ports.game, secure)
	}
	return ports, nil
}

func (l listeners) close() {
	for _, listener := range []net.Listener{l.game, l.redirect, l.ssh, l.metrics} {
		if listener != nil {
			listener.Close()
		}
	}
}

// Windows has its own numbers for socket errors.
const (
	windowsAddressInUse       = syscall.Errno(10048)
	windowsAddressUnavailable = syscall.Errno(10049)
)

func explainListenError(flag string, err error) string {
	switch {
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, windowsAddressInUse):
		return "the port is already in use. Stop the program that has it, perhaps another snake-server, or choose another port with " + flag + "."
	case errors.Is(err, syscall.EADDRNOTAVAIL), errors.Is(err, windowsAddressUnavailable):
		return "that is not an address of this machine. Give " + flag + " only :PORT to listen on all of them."
	case errors.Is(err, os.ErrPermission):
		return "permission denied. Ports below 1024 need privileges: run the packaged service, give the program CAP_NET_BIND_SERVICE, or choose a higher port with " + flag + "."
	case errors.As(err, new(*net.DNSError)):
		return "that host name is unknown. Give " + flag + " only :PORT to listen on every address."
	}
	return err.Error()
}

// portOf returns 0 for a listener that is off.
func portOf(listener net.Listener) int {
	if listener == nil {
		return 0
	}
	return listener.Addr().(*net.TCPAddr).Port
}
