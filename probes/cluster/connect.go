package cluster

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	apiversion "k8s.io/apimachinery/pkg/version"

	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
)

// connectTimeout leaves room to answer the user within ten seconds.
const connectTimeout = 8 * time.Second

// Connect checks that the API server answers and accepts the credentials.
func Connect(ctx context.Context, env probes.Env, report *probes.Report) {
	client, err := Open(env)
	if err != nil {
		report.Block(Trouble(env, err))
		return
	}
	report.About(client.host)
	report.Fact(key.Context, cmp.Or(env.Values[key.Context], env.Values[key.CurrentContext]))
	report.Fact(key.APIServer, client.host)
	report.Fact(key.KubectlPath, bundledKubectl(env.Machine))

	version, err := client.version(ctx)
	if err != nil {
		report.Block(Connection{client.host, env.Values[key.Kubeconfig]}.Trouble(err))
		return
	}
	report.Fact(key.KubernetesVersion, version)
	for _, distribution := range []string{key.DistributionIsRKE2, key.DistributionIsK3s} {
		if strings.Contains(version, "+"+distribution) {
			report.Fact(key.Distribution, distribution)
		}
	}
	report.Check(probes.Pass, msg.ClusterReached(version))
}

// version keeps its deadline even when a credential plugin, which takes no context, hangs.
func (c *Client) version(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	var version string
	done := make(chan error, 1)
	go func() {
		info, err := fetch[apiversion.Info](ctx, c, "/version")
		if err == nil {
			if version = info.GitVersion; version == "" {
				err = errors.New("/version names no Kubernetes version")
			}
		}
		done <- err
	}()
	select {
	case err := <-done:
		return version, err
	case <-ctx.Done():
		return "", &timeout{c.host}
	}
}

type timeout struct{ host string }

func (t *timeout) Error() string { return t.host + ": no answer in " + connectTimeout.String() }
func (t *timeout) Unwrap() error { return context.DeadlineExceeded }

// bundledKubectl finds RKE2's own kubectl, which is not on PATH, for handed-over commands.
func bundledKubectl(m machine.Machine) string {
	if _, err := m.LookPath("kubectl"); err == nil {
		return ""
	}
	path := "/var/lib/rancher/rke2/bin/kubectl"
	if _, err := m.Stat(path); err != nil {
		return ""
	}
	return path
}
