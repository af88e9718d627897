package client

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"

	"snake.example/snake/protocol"
)

// An Error is a failure to reach or understand a server. What a server itself
// refuses is a *protocol.Error instead. The text of both is safe to print.
type Error struct {
	Kind Kind
	// Address is the server's, or what was typed for it.
	Address string
	// Detail is the cause in a few English words. For WrongVersion it is the
	// protocol that the server speaks.
	Detail string
}

// A Kind names what went wrong, so that a client can say it in any language.
type Kind string

// The kinds of Error. Later versions may add more.
const (
	BadAddress     Kind = "bad_address"     // mistyped
	UnknownHost    Kind = "unknown_host"    // the name does not resolve
	Unreachable    Kind = "unreachable"     // refused, or silent
	BadCertificate Kind = "bad_certificate" // TLS can't be trusted
	ProxyFailed    Kind = "proxy_failed"    // the one in HTTP_PROXY or HTTPS_PROXY
	NotSnake       Kind = "not_snake"       // something else answers
	WrongVersion   Kind = "wrong_version"   // another protocol than ours
	Lost           Kind = "lost"            // and reconnecting did not help
	Unanswered     Kind = "unanswered"      // a request, which may or may not have been carried out
)

func (e *Error) Error() string {
	switch e.Kind {
	case BadAddress:
		return fmt.Sprintf("%q is not an address: %s. Write host, host:port or a link such as https://example.org/r/otter.", e.Address, e.Detail)
	case UnknownHost:
		return fmt.Sprintf("The host of %s can't be found (%s). Check the spelling and your network.", e.Address, e.Detail)
	case BadCertificate:
		return fmt.Sprintf("The certificate of %s can't be trusted (%s). Check the address, or tell its host.", e.Address, e.Detail)
	case ProxyFailed:
		return fmt.Sprintf("Your proxy did not connect you to %s (%s). Check HTTP_PROXY and HTTPS_PROXY, or add the server to NO_PROXY.", e.Address, e.Detail)
	case NotSnake:
		return fmt.Sprintf("What answers at %s is not a snake server (%s). Check the port, the path, and http or https.", e.Address, e.Detail)
	case WrongVersion:
		return fmt.Sprintf("The server at %s speaks %s and this client speaks %s. Update the older one.", e.Address, e.Detail, protocol.Subprotocol)
	case Lost:
		return fmt.Sprintf("The connection to %s was lost (%s). Check your network, then join again.", e.Address, e.Detail)
	case Unanswered:
		return fmt.Sprintf("The server at %s has not answered (%s). Try again in a moment.", e.Address, e.Detail)
	}
	return fmt.Sprintf("No server answers at %s (%s). Is snake-server running there?", e.Address, e.Detail)
}

func (s Server) fail(kind Kind, detail string) *Error {
	return &Error{Kind: kind, Address: s.Address.String(), Detail: cleanLine(detail)}
}

// explain turns a failure of the network into an *Error, unless the caller
// brought it about by cancelling ctx.
func (s Server) explain(ctx context.Context, err error) error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err()
	}
	if proxy, ok := errors.AsType[*proxyError](err); ok {
		return s.fail(ProxyFailed, proxy.Error())
	}
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		return s.fail(UnknownHost, dns.Err)
	}
	if certificate, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return s.fail(BadCertificate, certificate.Err.Error())
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return s.fail(NotSnake, "it does not speak TLS")
	}
	// net/http has no type for this error.
	if strings.Contains(err.Error(), "malformed HTTP") {
		return s.fail(NotSnake, "it does not speak HTTP")
	}
	if ctx.Err() != nil || os.IsTimeout(err) {
		return s.fail(Unreachable, "timed out")
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return s.fail(Unreachable, err.Error())
}

// final reports whether reconnecting after err is pointless. Anything that the
// network does may pass, even a hotel's login page answering for the server.
func final(err error) bool {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return !refusal.Code.Temporary()
	}
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.Kind == WrongVersion
}
