package rancher

import (
	"cmp"
	"context"
	"path/filepath"
	"time"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/trust"
)

var certificateFiles = []string{".crt", ".pem", ".cer"}

// Name checks the way of TLS against the rest.
func Name(_ context.Context, env probes.Env, report *probes.Report) {
	report.Fact(key.RancherURL, serverURL(env.Values[key.RancherHost], env.Values))
	summarise(env.Values, env.Values[key.ChartVersion], env.Values[key.RancherSource], report)
	if TLS(env.Values[key.RancherTLS]) == LetsEncrypt && env.Values[key.RancherSource] == key.RancherSourceIsOffline {
		report.Find(probes.Finding{Cause: cause.RancherLetsEncryptOffline})
	}
}

// Nearby looks for the host's certificate in the current folder.
func Nearby(_ context.Context, env probes.Env, report *probes.Report) {
	if _, err := env.Machine.ReadDir("."); report.Unchecked(err) {
		return
	}
	var best served
	v := newVerifier(env.Machine)
	for _, path := range filesIn(env.Machine, env.Machine.UserPath("."), certificateFiles...) {
		if found, fault := readPEM(env.Machine, path).server(v, env.Values[key.RancherHost]); fault == nil && found.isBetterThan(best) {
			best = found
			report.Fact(key.FoundCertificate, path)
		}
	}
}

// isBetterThan prefers the renewed certificate, and then the file with more of its chain.
func (s served) isBetterThan(other served) bool {
	return other.leaf == nil || cmp.Or(trust.ByEnd(s.leaf, other.leaf), len(s.all)-len(other.all)) > 0
}

// files are the user's certificate, key and CA.
type files struct {
	served
	keyFile, caFile pemText
	// needsKey: only a balancer's may stay where it is.
	needsKey bool
}

// readFiles reports only the certificate's fault. Those of the others show when they are judged.
func readFiles(env probes.Env) (files, *probes.Finding) {
	m, v := env.Machine, env.Values
	found, fault := readPEM(m, v[key.TLSCertificate]).server(newVerifier(m), v[key.RancherHost])
	return files{found, readPEM(m, cmp.Or(v[key.TLSKey], v[key.FoundKey])), readPEM(m, caPath(v)), TLS(v[key.RancherTLS]) == OwnSecret}, fault
}

func caPath(values content.Values) string { return cmp.Or(values[key.TLSCA], values[key.FoundCA]) }

// onFiles makes a probe that reports the first fault or warning.
func onFiles(check func(probes.Env, files, *probes.Report) *probes.Finding) probes.Probe {
	return func(_ context.Context, env probes.Env, report *probes.Report) {
		report.About(env.Values[key.TLSCertificate])
		f, fault := readFiles(env)
		if fault == nil {
			fault = check(env, f, report)
		}
		if fault != nil && fault.Cause == cause.HeelerFileUnreadable {
			report.Block(*fault)
		} else if fault != nil {
			report.Find(beforeServing(*fault, env.Values[key.RancherHost]))
		}
	}
}

// Certificate checks the server's certificate, and looks beside it for its key and its CA.
var Certificate = onFiles(func(env probes.Env, f files, report *probes.Report) *probes.Finding {
	var beside []pemText
	for _, path := range filesIn(env.Machine, filepath.Dir(f.name), append(certificateFiles, ".key")...) {
		beside = append(beside, readPEM(env.Machine, path))
	}
	return f.judgeCertificate(env.Values[key.RancherHost], append(beside, f.pemText), report)
})

func (f files) judgeCertificate(host string, beside []pemText, report *probes.Report) *probes.Finding {
	expiring := f.expiring(trust.Certificates{f.leaf}, pemText{})
	if expiring == nil {
		report.Check(probes.Pass, msg.RancherCertificateFits(host, f.leaf.NotAfter.UTC().Format(time.DateOnly)))
	}
	if f.misordered() != nil {
		report.Check(probes.Warn, msg.RancherChainReordered)
	}
	if found := first(beside, func(file pemText) bool { _, fault := f.key(file); return fault == nil }); found != nil {
		report.Fact(key.FoundKey, found.name)
	}
	if _, fault := f.pathTo(pemText{}); fault == nil {
		report.Flag(key.PubliclyTrusted, true)
	} else if ca := first(beside, func(file pemText) bool { _, fault := f.pathTo(file); return fault == nil }); ca != nil {
		report.Fact(key.FoundCA, ca.name)
	}
	return expiring
}

// Key checks the private key.
var Key = onFiles(func(_ probes.Env, f files, report *probes.Report) *probes.Finding {
	private, fault := f.chosenKey()
	if private != "" {
		report.Check(probes.Pass, msg.RancherKeyFits(f.keyFile.name))
	} else if fault == nil {
		report.Check(probes.CouldNotCheck, msg.RancherKeyNotGiven)
	}
	return fault
})

// Authority checks that the certificate leads to a root that agents will trust.
var Authority = onFiles(func(_ probes.Env, f files, report *probes.Report) *probes.Finding {
	path, fault := f.pathTo(f.caFile)
	if fault != nil {
		return fault
	}
	if root := trust.Name(path[len(path)-1]); f.caFile.name == "" {
		report.Check(probes.Pass, msg.RancherPublicCA(root))
	} else {
		report.Check(probes.Pass, msg.RancherPrivateCA(root, f.caFile.name))
	}
	return f.expiring(path[1:], f.caFile)
})

func (f files) chosenKey() (string, *probes.Finding) {
	if f.keyFile.name != "" {
		return f.key(f.keyFile)
	}
	if f.needsKey {
		return "", &probes.Finding{Cause: cause.TLSKeyMismatch, Detail: []content.Message{msg.RancherKeyNeeded}}
	}
	return "", nil
}

// Bundle is the user's certificate as it is to be served, in PEM.
type Bundle struct {
	// Chain is in order and has no root. CA is the root alone, and empty if it is a public one.
	Chain, CA string
	// Key is empty if it stays on the balancer.
	Key, KeyPath string
}

func readBundle(env probes.Env) (Bundle, *probes.Finding) {
	f, fault := readFiles(env)
	if fault != nil {
		return Bundle{}, fault
	}
	path, fault := f.pathTo(f.caFile)
	if fault != nil {
		return Bundle{}, fault
	}
	bundle := Bundle{Chain: path[:max(1, len(path)-1)].PEM(), KeyPath: f.keyFile.name}
	if f.caFile.name != "" {
		bundle.CA = path[len(path)-1:].PEM()
	}
	bundle.Key, fault = f.chosenKey()
	return bundle, fault
}
