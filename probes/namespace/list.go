package namespace

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
)

// rancherHome is always offered: it may be gone and yet have left orphans.
const rancherHome = key.NamespaceIsCattleSystem

// List offers the Terminating namespaces.
func List(ctx context.Context, env probes.Env, report *probes.Report) {
	client, err := cluster.Open(env)
	var all []corev1.Namespace
	if err == nil {
		all, err = cluster.List[corev1.Namespace](ctx, client, Namespaces, "", metav1.ListOptions{})
	}
	if apierrors.IsForbidden(err) {
		// The account may still be allowed to read the one namespace that it names.
		report.Check(probes.CouldNotCheck, msg.NamespaceListForbidden)
		report.Offer(key.Namespace, []probes.Option{{Value: rancherHome}})
		return
	}
	if err != nil {
		report.Block(cluster.Trouble(env, err))
		return
	}
	report.Offer(key.Namespace, options(all, client.Now()))
}

func options(all []corev1.Namespace, now time.Time) []probes.Option {
	options := []probes.Option{{Value: rancherHome, Note: msg.NamespaceOptionAbsent}}
	for _, namespace := range all {
		switch {
		case namespace.Name == rancherHome && namespace.DeletionTimestamp == nil:
			options[0].Note = msg.NamespaceOptionActive
		case namespace.Name == rancherHome:
			options[0].Note = msg.NamespaceOptionTerminating(sinceDeletion(&namespace, now))
		case namespace.DeletionTimestamp != nil:
			options = append(options, probes.Option{Value: namespace.Name, Note: msg.NamespaceOptionTerminating(sinceDeletion(&namespace, now))})
		}
	}
	return options
}

func sinceDeletion(namespace *corev1.Namespace, now time.Time) string {
	return duration.HumanDuration(max(0, now.Sub(namespace.DeletionTimestamp.Time)))
}

// reportOthers mentions stuck namespaces that were not asked about.
func (s *State) reportOthers(all []corev1.Namespace, now time.Time, report *probes.Report) {
	stuck := Filter(all, func(namespace corev1.Namespace) bool {
		return namespace.DeletionTimestamp != nil && namespace.Name != s.Name
	})
	if len(stuck) == 0 {
		return
	}
	finding := probes.Finding{Cause: cause.NamespaceOtherStuck, Values: content.Values{key.Other: stuck[0].Name}, Detail: []content.Message{msg.NamespaceOthers(len(stuck))}}
	for _, namespace := range stuck {
		finding.Evidence = append(finding.Evidence, probes.Evidence{Subject: namespace.Name, Note: msg.NamespaceOptionTerminating(sinceDeletion(&namespace, now))})
		cluster.Affect(&finding, Ref(namespace.Name))
	}
	report.Find(finding)
}
