//go:build linux

package main_test

import (
	"crypto/tls"
	"encoding/pem"
	"io"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"twenty48/bot/simulator"
	"twenty48/storage/redistest"
)

// behindTLS serves the host's Redis over TLS, with a certificate of a private authority.
func (h *host) behindTLS() (url string, authority []byte) {
	front := httptest.NewTLSServer(nil) // only for its certificate
	front.Close()
	listener, err := tls.Listen("tcp", "127.0.0.1:0", &tls.Config{Certificates: front.TLS.Certificates})
	h.must(err)
	h.t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			server, err := net.Dial("tcp", h.redis.Addr())
			if err != nil {
				return
			}
			go func() { _, _ = io.Copy(server, client); _ = server.Close() }()
			go func() { _, _ = io.Copy(client, server); _ = client.Close() }()
		}
	}()
	return "rediss://" + listener.Addr().String() + "?dial_timeout=1m", front.Certificate().Raw
}

func TestAPrivateAuthorityIsTrustedByFollowingTheAdvice(t *testing.T) {
	h := newHostWith(t, simulator.Config{}, redistest.StartReal(t))
	url, authority := h.behindTLS()
	settings, file := env{"REDIS_URL": url}, filepath.Join(h.dir, "ca.pem")
	h.wantDiagnosis(settings, 1, "FAIL redis .*name its authority's file in SSL_CERT_FILE")

	h.writeDotenv("SSL_CERT_FILE=" + file)
	h.wantDiagnosis(settings, 1, "FAIL redis .*SSL_CERT_FILE cannot be read")
	h.must(os.WriteFile(file, authority, 0o600))
	h.wantDiagnosis(settings, 1, "FAIL redis .*as PEM")
	h.must(os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: authority}), 0o600))
	h.wantDiagnosis(settings, 0, "ok write")
}

func TestDoctorNamesTheLinesThatTheServiceNeeds(t *testing.T) {
	socket := filepath.Join(t.TempDir(), "redis.sock")
	h := newHostWith(t, simulator.Config{}, redistest.StartReal(t, "unixsocket "+socket, "unixsocketperm 700"))
	h.must(os.WriteFile(filepath.Join(h.dir, "token"), []byte(h.discord.Token()), 0o600))
	settings := env{"DISCORD_TOKEN": "", "DISCORD_TOKEN_FILE": "token", "REDIS_URL": "unix://" + socket, "PATH": h.dir}
	h.wantDiagnosis(settings, 0, "ok write") // no service is installed

	unit, err := os.ReadFile("../../packaging/twenty48.service")
	h.must(err)
	install := func() { // a systemctl that prints the unit
		h.must(os.WriteFile(filepath.Join(h.dir, "systemctl"), []byte("#!/bin/sh\n/bin/cat <<'END'\n"+string(unit)+"END\n"), 0o700))
	}
	install()
	report := h.wantDiagnosis(settings, 1, "FAIL service .*LoadCredential=DISCORD_TOKEN_FILE:/.*/token", "FAIL service .*SupplementaryGroups=redis")
	for _, line := range regexp.MustCompile(`add "(.*?)"`).FindAllStringSubmatch(report, -1) {
		unit = append(unit, "[Service]\n"+line[1]+"\n"...)
	}
	install()
	h.wantDiagnosis(settings, 1, "FAIL service .*unixsocketperm 770")
	h.must(os.Chmod(socket, 0o770))
	h.wantDiagnosis(settings, 0, "ok write")
}
