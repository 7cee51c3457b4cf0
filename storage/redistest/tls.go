package redistest

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// StartTLS is StartReal with a second port that speaks TLS. As on some managed
// services, its certificate is self-signed and for another name than its address.
func StartTLS(tb testing.TB) (server *Server, tlsAddr string) {
	tb.Helper()
	file := filepath.Join(tb.TempDir(), "server.pem")
	tlsAddr, err := FreeAddr()
	if err := errors.Join(err, writeCertificate(file)); err != nil {
		tb.Fatal(err)
	}
	_, port, _ := net.SplitHostPort(tlsAddr)
	return StartReal(tb, "tls-port "+port, "tls-auth-clients no", fmt.Sprintf("tls-cert-file %q", file), fmt.Sprintf("tls-key-file %q", file)), tlsAddr
}

func writeCertificate(path string) error {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	template := &x509.Certificate{DNSNames: []string{"another.invalid"}, NotAfter: time.Now().Add(time.Hour)}
	certificate, certificateErr := x509.CreateCertificate(rand.Reader, template, template, public, private)
	key, keyErr := x509.MarshalPKCS8PrivateKey(private)
	if err := errors.Join(certificateErr, keyErr); err != nil {
		return err
	}
	return os.WriteFile(path, slices.Concat(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}),
	), 0o600)
}
