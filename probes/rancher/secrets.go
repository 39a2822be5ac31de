package rancher

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/internal/trust"
)

// Stored checks the secrets in the cluster against the answers.
func Stored(ctx context.Context, env probes.Env, report *probes.Report) {
	s := look(ctx, env, report)
	if s == nil {
		return
	}
	s.judgeSecrets(env, configuration{host: env.Values["rancher-host"], tls: TLS(env.Values["rancher-tls"]),
		ingressSecret: IngressSecret, privateCA: caPath(env.Values) != ""}, report)
}

func (s *State) judgeSecrets(env probes.Env, c configuration, report *probes.Report) {
	var cas trust.Certificates
	var fault *probes.Finding
	if c.privateCA {
		if cas, fault = s.storedCAs(); fault == nil {
			report.Check(probes.Pass, content.Msg("rancher.ca-stored", "ca", trust.Name(cas[0])))
		}
	}
	if c.tls == OwnSecret && fault == nil && isHostName(c.host) {
		if fault = s.judgeServed(env, c, cas); fault == nil {
			report.Check(probes.Pass, content.Msg("rancher.certificate-stored", "name", c.ingressSecret))
		}
	}
	if fault != nil {
		report.Find(beforeServing(*fault, c.host))
	}
}

func (s *State) entry(secretName, key string) (pemText, *probes.Finding) {
	evidence := probes.Evidence{Subject: "Secret/" + secretName, Note: content.Msg("rancher.secret-absent")}
	if secret := s.Secret(secretName); secret != nil {
		if len(secret.Data[key]) > 0 {
			return pemText{evidence.Subject + " " + key, string(secret.Data[key])}, nil
		}
		evidence.Note = content.Msg("rancher.entry-absent", "key", key)
	}
	return pemText{}, &probes.Finding{Cause: "helm.tls-secret-missing", Evidence: []probes.Evidence{evidence}}
}

func (s *State) storedCAs() (trust.Certificates, *probes.Finding) {
	entry, fault := s.entry(CASecret, CAFile)
	if fault != nil {
		return nil, fault
	}
	return entry.certificates()
}

// Trusts reports whether the stored CA includes this one. Its text is then best left alone, since agents know its checksum.
func (s *State) Trusts(ca string) bool {
	stored, _ := s.storedCAs() // One that cannot be read includes nothing.
	return slices.ContainsFunc(stored, trust.Parse(ca)[0].Equal)
}

func (s *State) judgeServed(env probes.Env, c configuration, cas trust.Certificates) *probes.Finding {
	certificate, noCertificate := s.entry(c.ingressSecret, corev1.TLSCertKey)
	key, noKey := s.entry(c.ingressSecret, corev1.TLSPrivateKeyKey)
	if fault := cmp.Or(noCertificate, noKey); fault != nil {
		return fault
	}
	found, fault := certificate.server(c.host)
	if fault != nil {
		return fault
	}
	if cas == nil {
		cas = trust.ReadStore(env.Machine).Public()
	}
	_, wrongKey := found.key(key)
	_, untrusted := found.pathTo(cas)
	if found.all[0] != found.leaf {
		return found.misordered()
	}
	return cmp.Or(wrongKey, untrusted)
}
