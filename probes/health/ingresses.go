package health

import (
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/client-go/util/cert"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
)

// expiryNotice is at most a sixth of a certificate's life: one that renews itself does so with a third left.
const expiryNotice = 30 * 24 * time.Hour

func backendsOf(ingress *networkingv1.Ingress) (backends []*networkingv1.IngressServiceBackend) {
	if ingress.Spec.DefaultBackend != nil {
		backends = append(backends, ingress.Spec.DefaultBackend.Service)
	}
	for _, rule := range ingress.Spec.Rules {
		if rule.HTTP != nil {
			for _, path := range rule.HTTP.Paths {
				backends = append(backends, path.Backend.Service)
			}
		}
	}
	// AWS's controller takes an action's name for a Service's.
	return slices.DeleteFunc(backends, func(backend *networkingv1.IngressServiceBackend) bool {
		return backend == nil || backend.Port.Name == "use-annotation"
	})
}

func certificatesOf(ingress *networkingv1.Ingress) (secrets []cluster.Name) {
	for _, tls := range ingress.Spec.TLS {
		if tls.SecretName != "" {
			secrets = append(secrets, cluster.Name{Namespace: ingress.Namespace, Name: tls.SecretName})
		}
	}
	return secrets
}

// routedServices are those that an Ingress leads to.
func (a *analysis) routedServices() map[cluster.Name]bool {
	routed := map[cluster.Name]bool{}
	for ingress := range each(a.Ingresses) {
		for _, backend := range backendsOf(ingress) {
			routed[cluster.Name{Namespace: ingress.Namespace, Name: backend.Name}] = true
		}
	}
	return routed
}

func (a *analysis) checkIngresses() {
	for ingress := range each(a.Ingresses) {
		ref := refOf("Ingress", ingress)
		for _, secret := range certificatesOf(ingress) {
			a.checkCertificate(secret, ingress)
		}
		if a.since(ingress.CreationTimestamp) < settling {
			continue
		}
		// Some controllers serve a class for which there is no object, and then give the Ingress an address.
		if class := ingress.Spec.IngressClassName; class != nil && a.IngressClasses.Known && len(ingress.Status.LoadBalancer.Ingress) == 0 &&
			!slices.ContainsFunc(a.IngressClasses.Items, func(have networkingv1.IngressClass) bool { return have.Name == *class }) {
			a.find(probes.Finding{Cause: cause.IngressClassMissing, Object: ref, Evidence: quote(ref, "ingressClassName: "+*class)})
		}
		for _, backend := range backendsOf(ingress) {
			name := cluster.Name{Namespace: ingress.Namespace, Name: backend.Name}
			service, fault := a.services[name], content.Message{}
			switch {
			case !a.Services.Known || service != nil && service.Spec.Type == corev1.ServiceTypeExternalName:
			case service == nil:
				fault = msg.HealthServiceAbsent(backend.Name)
			case !slices.ContainsFunc(service.Spec.Ports, func(port corev1.ServicePort) bool {
				return port.Port == backend.Port.Number || backend.Port.Name != "" && port.Name == backend.Port.Name
			}):
				fault = msg.HealthServiceLacksPort(backendPort(backend), servicePorts(service), backend.Name)
			}
			if !fault.IsZero() {
				a.find(probes.Finding{Cause: cause.IngressBackendMissing, Object: ref, Detail: detail(fault), Evidence: quote(ref, backend.Name+":"+backendPort(backend))})
			}
		}
	}
}

func backendPort(backend *networkingv1.IngressServiceBackend) string {
	if backend.Port.Name != "" {
		return backend.Port.Name
	}
	return strconv.Itoa(int(backend.Port.Number))
}

func (a *analysis) checkCertificate(secret cluster.Name, ingress *networkingv1.Ingress) {
	ref, user := probes.Ref{Kind: "Secret", Namespace: secret.Namespace, Name: secret.Name}, refOf("Ingress", ingress)
	if a.Secrets.Known && !a.secrets[secret] && a.since(ingress.CreationTimestamp) > settling {
		a.find(probes.Finding{Cause: cause.IngressCertificateMissing, Object: ref, Evidence: quote(user, "secretName: "+secret.Name)}, user)
	}
	chain, err := cert.ParseCertsPEM(a.Certificates[secret])
	if err != nil {
		return
	}
	// Clients find their own way round an expired CA further up, so only the server's own counts.
	own := chain[0]
	date, left := own.NotAfter.UTC().Format(time.DateOnly), own.NotAfter.Sub(a.Now)
	finding := probes.Finding{Cause: cause.IngressCertificateExpired, Object: ref, Detail: detail(msg.HealthExpired(date)), Evidence: quote(user, own.Subject.String())}
	if left > 0 {
		finding.Cause, finding.Detail = cause.TLSExpiring, detail(msg.HealthExpires(int(left.Hours()/24), date))
	}
	if left < min(expiryNotice, own.NotAfter.Sub(own.NotBefore)/6) {
		a.find(finding, user)
	}
}
