package csr

import (
	"crypto/x509"
	"encoding/asn1"
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"heeler/content"
	"heeler/content/msg"
)

const (
	nodePrefix       = "system:node:"
	nodeGroup        = "system:nodes"
	authenticated    = "system:authenticated"
	bootstrapperHome = "openshift-machine-config-operator"
	bootstrapper     = "system:serviceaccount:" + bootstrapperHome + ":node-bootstrapper"
)

// wave is one of the two requests that each node makes.
type wave struct{ signer, usage string }

var (
	joining = wave{"kubernetes.io/kube-apiserver-client-kubelet", "client auth"}
	serving = wave{"kubernetes.io/kubelet-serving", "server auth"}

	alternativeNames = asn1.ObjectIdentifier{2, 5, 29, 17}
)

// Verdict is what was made of one request.
type Verdict struct {
	Request
	// Node is the name that it claims. It is empty for a request that is no node's.
	Node string
	// Addresses are those that a serving certificate would cover.
	Addresses []string
	// Rejoins: its Node exists, and the user has said that it joins again.
	Rejoins bool
	// SelfReported: only the node itself vouches for its addresses.
	SelfReported bool

	wave    wave
	machine *machine
	// objection is why it must not be approved. taken: only because its Node exists.
	objection content.Message
	taken     bool
}

func (v Verdict) passes() bool { return v.objection.ID == "" }

func (s *Survey) judge(request Request) Verdict {
	v := Verdict{Request: request, wave: joining}
	if slices.Contains(request.Spec.Usages, serving.usage) {
		v.wave = serving
	}
	parsed, err := request.parse()
	if err != nil {
		v.objection = msg.CSRDamaged(err.Error())
		return v
	}
	name, isNode := strings.CutPrefix(parsed.Subject.CommonName, nodePrefix)
	if !isNode || name == "" {
		v.objection = msg.CSRNotANode(parsed.Subject.CommonName)
		return v
	}
	v.Node, v.machine = name, s.roster.find(name)
	if v.objection = v.formFault(parsed); !v.passes() {
		return v
	}
	if v.wave == joining {
		v.objection = s.joiningFault(&v, parsed)
	} else {
		v.objection = s.servingFault(&v, parsed)
	}
	return v
}

// formFault checks what both waves share.
func (v Verdict) formFault(parsed *x509.CertificateRequest) content.Message {
	usages := sets.New(v.Spec.Usages...).Delete("key encipherment")
	switch {
	case v.machine == nil:
		return msg.CSRUnplanned
	// Before Kubernetes 1.18 a request names no signer.
	case v.Spec.SignerName != "" && v.Spec.SignerName != v.wave.signer:
		return msg.CSRWrongSigner(v.Spec.SignerName)
	case !slices.Equal(parsed.Subject.Organization, []string{nodeGroup}):
		return msg.CSRWrongGroups(strings.Join(parsed.Subject.Organization, ", "))
	case !usages.Equal(sets.New("digital signature", v.wave.usage)):
		return msg.CSRWrongUsages(strings.Join(v.Spec.Usages, ", "))
	case len(parsed.URIs) > 0 || len(parsed.EmailAddresses) > 0:
		return msg.CSROddNames
	}
	return content.Message{}
}

func (s *Survey) joiningFault(v *Verdict, parsed *x509.CertificateRequest) content.Message {
	groups := sets.New("system:serviceaccounts", "system:serviceaccounts:"+bootstrapperHome, authenticated)
	if v.Spec.Username == parsed.Subject.CommonName {
		return msg.CSRRenewal
	}
	if v.Spec.Username != bootstrapper || !groups.Equal(sets.New(v.Spec.Groups...)) {
		return msg.CSRWrongSender(v.Spec.Username)
	}
	for _, extension := range parsed.Extensions {
		if extension.Id.Equal(alternativeNames) {
			return msg.CSRNamesInFirst
		}
	}
	if node := s.nodeOf(v.machine); node != nil {
		v.Rejoins = slices.ContainsFunc(s.rejoining, func(name string) bool { return s.roster.find(strings.ToLower(name)) == v.machine })
		if v.taken = !v.Rejoins; v.taken {
			return msg.CSRNodeExists(node.Name)
		}
	}
	return content.Message{}
}

func (s *Survey) servingFault(v *Verdict, parsed *x509.CertificateRequest) content.Message {
	if v.Spec.Username != parsed.Subject.CommonName || !sets.New(v.Spec.Groups...).HasAll(nodeGroup, authenticated) {
		return msg.CSRWrongSender(v.Spec.Username)
	}
	reported := reportedBy(s.nodeOf(v.machine))
	for _, name := range parsed.DNSNames {
		if s.roster.find(name) != v.machine || s.roster.guessed(name, v.machine) && name != v.Node && !slices.Contains(reported, name) {
			return msg.CSRForeignName(name)
		}
	}
	v.SelfReported = len(v.machine.addresses) == 0 && len(parsed.IPAddresses) > 0
	for _, ip := range parsed.IPAddresses {
		address, _ := netip.AddrFromSlice(ip)
		address = address.Unmap()
		v.Addresses = append(v.Addresses, address.String())
		switch {
		case slices.Contains(v.machine.addresses, address):
		case !v.SelfReported || s.belongsToAnother(address, v.machine):
			return msg.CSRForeignAddress(address.String())
		case !slices.Contains(reported, address.String()):
			return msg.CSRUnknownAddress(address.String(), v.machine.name)
		}
	}
	return content.Message{}
}

func (s *Survey) belongsToAnother(address netip.Addr, m *machine) bool {
	return s.roster.owner(address) != nil || slices.ContainsFunc(s.nodes, func(node corev1.Node) bool {
		return s.roster.find(node.Name) != m && slices.Contains(reportedBy(&node), address.String())
	})
}

func reportedBy(node *corev1.Node) []string {
	var addresses []string
	if node != nil {
		for _, address := range node.Status.Addresses {
			addresses = append(addresses, address.Address)
		}
	}
	return addresses
}

// refuseRivals leaves a guessed name alone when another name claims the same machine.
func (s *Survey) refuseRivals() {
	claims := map[*machine]sets.Set[string]{}
	for _, m := range s.roster.machines {
		claims[m] = sets.New[string]()
	}
	for _, v := range s.verdicts {
		if v.passes() && (v.pending() || v.approved()) {
			claims[v.machine].Insert(v.Node)
		}
	}
	for i, v := range s.verdicts {
		if v.passes() && s.roster.guessed(v.Node, v.machine) && claims[v.machine].Len() > 1 {
			s.verdicts[i].objection = msg.CSRRivals(v.machine.name)
		}
	}
}
