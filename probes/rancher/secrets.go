package rancher

import (
	"cmp"
	"context"
	"crypto/x509"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/trust"
	"heeler/probes/machine"
)

// Stored checks the secrets in the cluster against the answers.
func Stored(ctx context.Context, env probes.Env, report *probes.Report) {
	s := look(ctx, env, report)
	if s == nil {
		return
	}
	s.judgeSecrets(env, configuration{host: env.Values[key.RancherHost], tls: TLS(env.Values[key.RancherTLS]),
		ingressSecret: IngressSecret, privateCA: caPath(env.Values) != ""}, report)
}

func (s *State) judgeSecrets(env probes.Env, c configuration, report *probes.Report) {
	var cas trust.Certificates
	var fault *probes.Finding
	if c.privateCA {
		cas, fault = s.storedCAs()
	}
	switch {
	case fault != nil:
	case c.tls == OwnSecret && isHostName(c.host):
		if fault = s.judgeServed(env, c, cas); fault == nil {
			report.Check(probes.Pass, msg.RancherCertificateStored(c.ingressSecret))
		}
	case c.tls.needsCertManager():
		fault = s.judgeIssued(env.Machine, c)
	}
	if cas != nil && fault == nil {
		// Which of several roots signed a balancer's certificate shows only from outside, so the last to expire is judged.
		fault = dateFault(env.Machine, trust.Certificates{slices.MaxFunc(cas, rootsLast)})
		if fault == nil {
			report.Check(probes.Pass, msg.RancherCAStored(trust.Name(cas[0])))
		}
	}
	if fault != nil {
		report.Find(beforeServing(*fault, c.host))
	}
}

func rootsLast(a, b *x509.Certificate) int {
	rank := map[bool]int{true: 1}
	return cmp.Or(rank[trust.SelfIssued(a)]-rank[trust.SelfIssued(b)], trust.ByEnd(a, b))
}

// dateFault is about the first certificate that is not valid now, or else those that expire soon.
func dateFault(m machine.Machine, certificates trust.Certificates) *probes.Finding {
	for _, certificate := range certificates {
		if fault := trust.DateFault(m, certificate); fault != nil {
			return fault
		}
	}
	return certificates.ExpiryWarning(m)
}

// judgeIssued looks at the dates of what cert-manager serves, and of the CA that Rancher made, which nothing renews.
// Before the install neither exists.
func (s *State) judgeIssued(m machine.Machine, c configuration) *probes.Finding {
	names := []string{c.ingressSecret}
	if c.tls == SelfMade {
		names = append(names, ownCASecret)
	}
	var certificates trust.Certificates
	for _, name := range names {
		entry, _ := s.entry(name, corev1.TLSCertKey)
		stored := trust.Parse(entry.text)
		certificates = append(certificates, stored[:min(1, len(stored))]...)
	}
	fault := dateFault(m, certificates)
	if fault != nil && fault.Values != nil {
		fault.Values[key.CertManager] = content.Yes
	}
	return fault
}

func (s *State) entry(secretName, key string) (pemText, *probes.Finding) {
	evidence := probes.Evidence{Subject: "Secret/" + secretName, Note: msg.RancherSecretAbsent}
	if secret := s.Secret(secretName); secret != nil {
		if len(secret.Data[key]) > 0 {
			return pemText{evidence.Subject + " " + key, string(secret.Data[key])}, nil
		}
		evidence.Note = msg.RancherEntryAbsent(key)
	}
	return pemText{}, &probes.Finding{Cause: cause.HelmTLSSecretMissing, Evidence: []probes.Evidence{evidence}}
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
	found, fault := certificate.server(env.Machine, c.host)
	if fault != nil {
		return fault
	}
	if cas == nil {
		cas = trust.ReadStore(env.Machine).Public()
	}
	_, wrongKey := found.key(key)
	path, untrusted := found.pathTo(env.Machine, cas)
	if found.all[0] != found.leaf {
		return found.misordered()
	}
	return cmp.Or(wrongKey, untrusted, path.ExpiryWarning(env.Machine))
}
