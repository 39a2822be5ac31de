// Package clustertest makes objects for table tests, and compares what a probe reports.
package clustertest

import (
	"strings"
	"sync"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/cluster"
)

// Catalogue is loaded once for all tests.
var Catalogue = sync.OnceValue(func() *content.Catalogue {
	catalogue, err := content.Load()
	if err != nil {
		panic(err)
	}
	return catalogue
})

// Object takes "Kind.group namespace/name", and then any finalizers, labels as name=value, and the word deleting. Its UID is its path.
func Object(line string) *cluster.Object {
	words := strings.Fields(line)
	kind := schema.ParseGroupKind(words[0])
	resource, _ := meta.UnsafeGuessKindToResource(kind.WithVersion("v1"))
	object := &cluster.Object{Resource: resource, Kind: kind.Kind, Name: words[1], Labels: map[string]string{}}
	if namespace, name, namespaced := strings.Cut(words[1], "/"); namespaced {
		object.Namespace, object.Name = namespace, name
	}
	for _, word := range words[2:] {
		if name, value, isLabel := strings.Cut(word, "="); isLabel {
			object.Labels[name] = value
		} else if word == "deleting" {
			object.Deleting = true
		} else {
			object.Finalizers = append(object.Finalizers, word)
		}
	}
	object.UID = types.UID(object.Path())
	return object
}

// Want compares the findings, each as "cause Kind/name" and parted by semicolons, or without any the statuses of the checks.
// A question mark follows a cause that was lowered to a warning.
func Want(t *testing.T, name string, report *probes.Report, want string) {
	t.Helper()
	result := report.Result()
	var got []string
	for _, finding := range result.Findings {
		line := finding.Cause.String()
		if finding.Severity == content.Warn {
			line += "?"
		}
		got = append(got, strings.TrimRight(line+" "+finding.Object.Kind+"/"+finding.Object.Name, " /"))
	}
	for _, check := range result.Checks {
		if result.Findings == nil {
			got = append(got, string(check.Status))
		}
	}
	if strings.Join(got, "; ") != want {
		t.Errorf("%s:\ngot  %s\nwant %s", name, strings.Join(got, "; "), want)
	}
}

// Found is a report of these findings.
func Found(findings ...probes.Finding) *probes.Report {
	report := &probes.Report{}
	report.Adopt(probes.Result{Findings: findings})
	return report
}
