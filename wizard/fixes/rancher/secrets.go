package rancher

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes/rancher"
	"heeler/wizard/internal/change"
)

// Secrets writes the certificates in their right order, and stores those that the cluster needs.
var Secrets = planner(func(d *draft) {
	if d.stoppedBy(d.Obstacle(d.ctx)) {
		return
	}
	files := []change.File{{Path: d.ChainPath(), Text: d.Bundle.Chain}}
	if d.Bundle.CA != "" {
		files = append(files, change.File{Path: d.Path(rancher.CAFile), Text: d.Bundle.CA})
	}
	d.AddFiles(d.env.Machine, msg.RancherPlanCertificates, files...)
	// A page of base64 tells nobody anything, and would push the rest of the plan off the screen.
	for _, stage := range d.Stages {
		for i := range stage.Actions {
			stage.Actions[i].Diff = ""
		}
	}
	if d.Namespace == nil {
		d.Add(msg.RancherPlanNamespace, d.put(rancher.Namespaces, "{apiVersion: v1, kind: Namespace, metadata: {name: "+rancher.Namespace+"}}")...)
	}
	var secrets []change.Action
	if d.TLS == rancher.OwnSecret {
		secrets = d.putSecret(rancher.IngressSecret, "kubernetes.io/tls", fmt.Sprintf("tls.crt: %q, tls.key: %q", encoded(d.Bundle.Chain), encoded(d.Bundle.Key)),
			"--from-file=tls.crt="+d.ChainPath(), "--from-file=tls.key="+d.Bundle.KeyPath)
	}
	newCA := d.Bundle.CA != "" && !d.Trusts(d.Bundle.CA)
	if newCA {
		secrets = append(secrets, d.putSecret(rancher.CASecret, "Opaque", fmt.Sprintf("%s: %q", rancher.CAFile, encoded(d.Bundle.CA)),
			"--from-file="+d.Path(rancher.CAFile))...)
	}
	if len(secrets) > 0 {
		d.warnOfStranding(d.Strands())
	}
	d.Add(msg.RancherPlanSecrets, secrets...)
	// Rancher reads its CA only when it starts. Any change to the pods' template restarts them.
	if newCA && d.Deployment != nil && d.Secret(rancher.CASecret) != nil {
		d.Add(msg.RancherPlanRestart, d.put(rancher.Deployments, fmt.Sprintf(
			`{apiVersion: apps/v1, kind: Deployment, metadata: {name: %q, namespace: %s}, spec: {template: {metadata: {annotations: {heeler/ca-checksum: "%x"}}}}}`,
			d.Deployment.Name, rancher.Namespace, sha256.Sum256([]byte(d.Bundle.CA))))...)
	}
})

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func (d *draft) putSecret(name, kind, data string, sources ...string) []change.Action {
	if existing := d.Secret(name); existing != nil {
		kind = string(existing.Type) // It cannot be changed.
	}
	actions := d.put(rancher.Secrets, fmt.Sprintf("{apiVersion: v1, kind: Secret, metadata: {name: %s, namespace: %s}, type: %q, data: {%s}}", name, rancher.Namespace, kind, data))
	create := append([]string{"-n", rancher.Namespace, "create", "secret", "generic", name, "--type=" + kind, "--dry-run=client", "-o", "yaml"}, sources...)
	for i := range actions {
		actions[i].Command = content.Kubectl(d.env.Values, create...) + " | " + content.Kubectl(d.env.Values, "apply", "-f", "-")
	}
	return actions
}
