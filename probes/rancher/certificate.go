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
	"heeler/probes/machine"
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
		if found, fault := readServed(env.Machine, v, path, env.Values[key.RancherHost]); fault == nil && found.isBetterThan(best) {
			best = found
			report.Fact(key.FoundCertificate, path)
		}
	}
}

// isBetterThan prefers the renewed certificate, and then the file with more of its chain.
func (s served) isBetterThan(other served) bool {
	return other.leaf == nil || cmp.Or(trust.ByEnd(s.leaf, other.leaf), len(s.all)-len(other.all)) > 0
}

func readServed(m machine.Machine, v verifier, path, host string) (served, *probes.Finding) {
	file, fault := readPEM(m, path)
	if fault != nil {
		return served{}, fault
	}
	return file.server(v, host)
}

// files are the user's certificate, key and CA, each checked as far as the answers go.
type files struct {
	env probes.Env
	served
}

func openFiles(env probes.Env) (files, *probes.Finding) {
	found, fault := readServed(env.Machine, newVerifier(env.Machine), env.Values[key.TLSCertificate], env.Values[key.RancherHost])
	return files{env, found}, fault
}

// checkFiles runs check on the certificate, and reports the first fault or warning.
func checkFiles(env probes.Env, report *probes.Report, check func(files) *probes.Finding) {
	report.About(env.Values[key.TLSCertificate])
	f, fault := openFiles(env)
	if fault == nil {
		fault = check(f)
	}
	if fault != nil && fault.Cause == cause.HeelerFileUnreadable {
		report.Block(*fault)
	} else if fault != nil {
		report.Find(beforeServing(*fault, env.Values[key.RancherHost]))
	}
}

// Certificate checks the server's certificate, and looks beside it for its key and its CA.
func Certificate(_ context.Context, env probes.Env, report *probes.Report) {
	checkFiles(env, report, func(f files) *probes.Finding {
		expiring := f.expiring(trust.Certificates{f.leaf}, pemText{})
		if expiring == nil {
			report.Check(probes.Pass, msg.RancherCertificateFits(env.Values[key.RancherHost], f.leaf.NotAfter.UTC().Format(time.DateOnly)))
		}
		if f.misordered() != nil {
			report.Check(probes.Warn, msg.RancherChainReordered)
		}
		own := env.Values[key.TLSCertificate]
		beside := append(filesIn(env.Machine, filepath.Dir(own), append(certificateFiles, ".key")...), own)
		if name := first(beside, func(path string) bool { _, fault := f.keyIn(path); return fault == nil }); name != nil {
			report.Fact(key.FoundKey, *name)
		}
		if _, fault := f.pathThrough(""); fault == nil {
			report.Flag(key.PubliclyTrusted, true)
		} else if ca := first(beside, func(path string) bool { _, fault := f.pathThrough(path); return fault == nil }); ca != nil {
			report.Fact(key.FoundCA, *ca)
		}
		return expiring
	})
}

// Key checks the private key. Only a balancer's may stay where it is.
func Key(_ context.Context, env probes.Env, report *probes.Report) {
	checkFiles(env, report, func(f files) *probes.Finding {
		private, fault := f.chosenKey()
		if private != "" {
			report.Check(probes.Pass, msg.RancherKeyFits(keyPath(env.Values)))
		} else if fault == nil {
			report.Check(probes.CouldNotCheck, msg.RancherKeyNotGiven)
		}
		return fault
	})
}

// Authority checks that the certificate leads to a root that agents will trust.
func Authority(_ context.Context, env probes.Env, report *probes.Report) {
	checkFiles(env, report, func(f files) *probes.Finding {
		path, fault := f.pathThrough(caPath(env.Values))
		if fault != nil {
			return fault
		}
		if root := trust.Name(path[len(path)-1]); caPath(env.Values) == "" {
			report.Check(probes.Pass, msg.RancherPublicCA(root))
		} else {
			report.Check(probes.Pass, msg.RancherPrivateCA(root, caPath(env.Values)))
		}
		return f.expiring(path[1:], pemText{name: caPath(env.Values), source: probes.File(caPath(env.Values))})
	})
}

func keyPath(values content.Values) string { return cmp.Or(values[key.TLSKey], values[key.FoundKey]) }
func caPath(values content.Values) string  { return cmp.Or(values[key.TLSCA], values[key.FoundCA]) }

func (f files) chosenKey() (string, *probes.Finding) {
	if path := keyPath(f.env.Values); path != "" {
		return f.keyIn(path)
	}
	if TLS(f.env.Values[key.RancherTLS]) == OwnSecret {
		return "", &probes.Finding{Cause: cause.TLSKeyMismatch, Detail: []content.Message{msg.RancherKeyNeeded}}
	}
	return "", nil
}

func (f files) keyIn(path string) (string, *probes.Finding) {
	file, fault := readPEM(f.env.Machine, path)
	if fault != nil {
		return "", fault
	}
	return f.key(file)
}

// pathThrough uses the public CAs if no file is named.
func (f files) pathThrough(caFile string) (trust.Certificates, *probes.Finding) {
	if caFile == "" {
		return f.pathTo(pemText{})
	}
	file, fault := readPEM(f.env.Machine, caFile)
	if fault != nil {
		return nil, fault
	}
	return f.pathTo(file)
}

// Bundle is the user's certificate as it is to be served, in PEM.
type Bundle struct {
	// Chain is in order and has no root. CA is the root alone, and empty if it is a public one.
	Chain, CA string
	// Key is empty if it stays on the balancer.
	Key, KeyPath string
}

func readBundle(env probes.Env) (Bundle, *probes.Finding) {
	f, fault := openFiles(env)
	if fault != nil {
		return Bundle{}, fault
	}
	path, fault := f.pathThrough(caPath(env.Values))
	if fault != nil {
		return Bundle{}, fault
	}
	bundle := Bundle{Chain: path[:max(1, len(path)-1)].PEM(), KeyPath: keyPath(env.Values)}
	if caPath(env.Values) != "" {
		bundle.CA = path[len(path)-1:].PEM()
	}
	bundle.Key, fault = f.chosenKey()
	return bundle, fault
}
