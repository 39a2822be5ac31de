package installer

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/content"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/openshift/plan"
)

// askTimeout is short, because before the install there is nobody to answer.
const askTimeout = 4 * time.Second

// Bootstrapped reads the mark that bootstrap leaves once the masters no longer need it.
func Bootstrapped(ctx context.Context, client *cluster.Client) (bool, error) {
	mark, err := cluster.Get[corev1.ConfigMap](ctx, client, corev1.SchemeGroupVersion.WithResource("configmaps"), metav1.NamespaceSystem, "bootstrap")
	if apierrors.IsNotFound(err) {
		return false, nil
	}
	return err == nil && mark.Data["status"] == "complete", err
}

// ClusterRuns reports a cluster that was made from the plan's install folder. No other would accept that folder's kubeconfig.
func ClusterRuns(ctx context.Context, env probes.Env, p *plan.Plan) bool {
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	env.Values = content.Values{key.Kubeconfig: p.Kubeconfig()}
	client, err := cluster.Open(env)
	if err != nil {
		return false
	}
	complete, _ := Bootstrapped(ctx, client)
	return complete
}
