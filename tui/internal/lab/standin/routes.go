package standin

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/version"
)

const (
	tokenHeader  = "X-Api-Tunnel-Token"
	paramsHeader = "X-Api-Tunnel-Params"
)

func (s Settings) answer(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Date", time.Now().Add(s.ClockOffset).UTC().Format(http.TimeFormat))
	switch path := r.URL.Path; {
	case needsRedirect(r):
		http.Redirect(w, r, "https://"+httpsHost(r.Host)+r.URL.RequestURI(), http.StatusFound)
	case upgradesFromForeignOrigin(r):
		respond(w, http.StatusForbidden, `{"code":"PermissionDenied","message":"origin not allowed"}`)
	case path == "/ping":
		respond(w, http.StatusOK, "pong")
	case path == "/healthz":
		respond(w, http.StatusOK, "ok")
	case path == "/v3/settings/cacerts":
		_ = json.NewEncoder(w).Encode(map[string]string{"id": "cacerts", "type": "setting", "value": s.CACerts})
	case path == "/cacerts" && s.atLeast("2.6"):
		respond(w, http.StatusOK, s.terminatedCA())
	case path == "/system-agent-install.sh" && s.atLeast("2.6"):
		respond(w, http.StatusOK, s.installScript())
	case path == "/rancherversion" && s.atLeast("2.7"):
		respond(w, http.StatusOK, fmt.Sprintf(`{"Version":%q,"GitCommit":"0000000","RancherPrime":"false"}`, s.Version))
	case path == "/v3/connect" || path == "/v3/connect/register":
		s.answerTunnel(w, r)
	case strings.HasPrefix(path, "/v3/"):
		respond(w, http.StatusUnauthorized, "")
	case isBrowser(r):
		respond(w, http.StatusOK, "<!doctype html><title>Rancher</title>")
	default:
		http.NotFound(w, r)
	}
}

// answerTunnel goes as far as the first write, and opens no tunnel.
func (s Settings) answerTunnel(w http.ResponseWriter, r *http.Request) {
	switch token := r.Header.Get(tokenHeader); {
	case token == "":
		respond(w, http.StatusUnauthorized, "failed authentication")
	case token != s.Token:
		respond(w, http.StatusBadRequest, "cluster not found")
	case !registers(r.Header):
		respond(w, http.StatusBadRequest, "missing node or cluster registration info")
	default:
		respond(w, http.StatusNotImplemented, "the stand-in registers nothing")
	}
}

func (s Settings) installScript() string {
	script := "#!/usr/bin/env sh\n"
	// The change came to the 2.13 and 2.14 lines in patch releases.
	if exports := s.atLeast("2.14.3") || s.atLeast("2.13.7") && !s.atLeast("2.14"); s.StrictVerify != "" && exports {
		script += "export STRICT_VERIFY='" + s.StrictVerify + "'\n"
	} else if s.StrictVerify != "" {
		script += fmt.Sprintf("STRICT_VERIFY=%q\n", s.StrictVerify)
	}
	if s.ServerURL != "" {
		script += fmt.Sprintf("CATTLE_AGENT_BINARY_BASE_URL=\"%s/assets\"\nCATTLE_SERVER=%s\n", s.ServerURL, s.ServerURL)
	}
	if s.CACerts != "" {
		script += fmt.Sprintf("CATTLE_CA_CHECKSUM=%q\n", s.Checksum())
	}
	return script + "\n#!/bin/sh\nCATTLE_SERVER=\"$2\"\necho 'The stand-in installs nothing.'\n"
}

func (s Settings) atLeast(release string) bool {
	return version.MustParseGeneric(s.Version).AtLeast(version.MustParseGeneric(release))
}

func needsRedirect(r *http.Request) bool {
	exempt := slices.ContainsFunc([]string{"/ping", "/health", "/.well-known/"}, func(prefix string) bool { return strings.HasPrefix(r.URL.Path, prefix) })
	return r.TLS == nil && !exempt && !slices.Contains([]string{"https", "wss"}, r.Header.Get("X-Forwarded-Proto"))
}

// httpsHost turns 8080 into 8443, as Rancher does.
func httpsHost(host string) string {
	name, port, err := net.SplitHostPort(host)
	if err != nil {
		return host
	}
	number, _ := strconv.Atoi(port)
	return net.JoinHostPort(name, strconv.Itoa(number/1000*1000+443))
}

func isBrowser(r *http.Request) bool {
	return strings.Contains(strings.ToLower(r.UserAgent()), "mozilla")
}

func upgradesFromForeignOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	return strings.Contains(strings.ToLower(r.Header.Get("Connection")), "upgrade") && isBrowser(r) && origin != "" && origin != "https://"+r.Host
}

// forbidden holds whether or not the token is valid, so that a test with a wrong one proves as much.
func (r Request) forbidden() bool {
	return r.Method != http.MethodGet && r.Method != http.MethodHead ||
		registers(r.Header) ||
		r.Header.Get(tokenHeader) != "" && r.Path != "/v3/connect" ||
		r.Header.Get("X-Cattle-Id") != "" ||
		strings.Contains(r.Header.Get("Authorization"), "stv-cluster-")
}

// registers reports tunnel parameters that describe a node or a cluster.
func registers(header http.Header) bool {
	var params struct{ Node, Cluster json.RawMessage }
	decoded, _ := base64.StdEncoding.DecodeString(header.Get(paramsHeader))
	return json.Unmarshal(decoded, &params) == nil && (params.Node != nil || params.Cluster != nil)
}

func respond(w http.ResponseWriter, status int, body string) {
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body)
}
