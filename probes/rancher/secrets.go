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
)

// Stored checks the secrets in the cluster against the answers.
var Stored = onCluster(func(_ context.Context, env probes.Env, s *State, report *probes.Report) {
	s.judgeSecrets(configuration{host: env.Values[key.RancherHost], tls: TLS(env.Values[key.RancherTLS]),
		ingressSecret: IngressSecret, privateCA: caPath(env.Values) != ""}, report)
})

func (s *State) judgeSecrets(c configuration, report *probes.Report) {
	var ca pemText
	var cas trust.Certificates
	var fault *probes.Finding
	if c.privateCA {
		ca = s.entry(CASecret, CAFile)
		cas, fault = ca.certificates()
	}
	var issued []*probes.Finding
	switch {
	case fault != nil:
	case c.tls == OwnSecret && isHostName(c.host):
		if fault = s.judgeServed(c, ca); fault == nil {
			report.Check(probes.Pass, msg.RancherCertificateStored(c.ingressSecret))
		}
	case c.tls == SelfMade:
		issued = append(issued, s.judgeIssued(ownCASecret))
		fallthrough
	case c.tls == LetsEncrypt:
		issued = append(issued, s.judgeIssued(c.ingressSecret))
	}
	if cas != nil && fault == nil {
		// Which of several roots signed a balancer's certificate shows only from outside, so the last to expire is judged.
		if fault = ca.blame(cmp.Or(s.dates(slices.MaxFunc(cas, rootsLast)))); fault == nil {
			report.Check(probes.Pass, msg.RancherCAStored(trust.Name(cas[0])))
		}
	}
	for _, fault := range append(issued, fault) {
		if fault != nil {
			fault.Affects = s.addressRefs(c.host)
			report.Find(beforeServing(*fault, c.host))
		}
	}
}

func rootsLast(a, b *x509.Certificate) int {
	rank := map[bool]int{true: 1}
	return cmp.Or(rank[trust.SelfIssued(a)]-rank[trust.SelfIssued(b)], trust.ByEnd(a, b))
}

// judgeIssued looks at the dates of what cert-manager serves, or of the CA that Rancher made, which nothing renews.
// Before the install neither exists.
func (s *State) judgeIssued(secretName string) *probes.Finding {
	entry := s.entry(secretName, corev1.TLSCertKey)
	stored := trust.Parse(entry.text)
	fault := cmp.Or(s.dates(stored[:min(1, len(stored))]...))
	if fault != nil && fault.Values != nil {
		fault.Values[key.CertManager] = content.Yes
	}
	return entry.blame(fault)
}

func (s *State) entry(secretName, key string) pemText {
	entry, note := pemText{name: "Secret/" + secretName + " " + key, source: secretRef(secretName)}, msg.RancherSecretAbsent
	if secret := s.Secret(secretName); secret != nil {
		entry.text, note = string(secret.Data[key]), msg.RancherEntryAbsent(key)
	}
	if entry.text == "" {
		entry.unread = &probes.Finding{Cause: cause.HelmTLSSecretMissing, Object: entry.source, Evidence: []probes.Evidence{{Subject: "Secret/" + secretName, Note: note}}}
	}
	return entry
}

// Trusts reports whether the stored CA includes this one. Its text is then best left alone, since agents know its checksum.
func (s *State) Trusts(ca string) bool {
	stored, _ := s.entry(CASecret, CAFile).certificates() // One that cannot be read includes nothing.
	return slices.ContainsFunc(stored, trust.Parse(ca)[0].Equal)
}

func (s *State) judgeServed(c configuration, ca pemText) *probes.Finding {
	certificate, key := s.entry(c.ingressSecret, corev1.TLSCertKey), s.entry(c.ingressSecret, corev1.TLSPrivateKeyKey)
	found, fault := certificate.server(s.verifier, c.host)
	if fault = cmp.Or(certificate.unread, key.unread, fault); fault != nil {
		return fault
	}
	_, wrongKey := found.key(key)
	path, untrusted := found.pathTo(ca)
	if found.all[0] != found.leaf {
		return found.misordered()
	}
	return cmp.Or(wrongKey, untrusted, found.expiring(path, ca))
}
