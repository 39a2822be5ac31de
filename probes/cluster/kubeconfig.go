// Package cluster finds the user's cluster and reads from it.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine"
)

const maxKubeconfigBytes = 16 << 20

// Find locates the kubeconfig and lists its contexts. It opens no connection.
func Find(_ context.Context, env probes.Env, report *probes.Report) {
	paths, config, err := loadKubeconfig(env)
	if err != nil {
		report.Block(Trouble(env, err))
		return
	}
	names := slices.Sorted(maps.Keys(config.Contexts))
	var options []probes.Option
	for _, name := range names {
		options = append(options, probes.Option{Value: name, Note: msg.OutsideText(serverOf(config, name))})
	}
	report.Fact(key.Kubeconfig, paths)
	report.Fact(key.CurrentContext, defaultContext(config))
	report.Flag(key.SeveralContexts, len(names) > 1)
	report.Offer(key.Context, options)
	report.Check(probes.Pass, msg.ClusterKubeconfigFound(len(names), paths))
}

// loadKubeconfig returns the files in use, joined as in KUBECONFIG, and their merged content.
// A file that the user named never falls back to another: that could be another cluster.
func loadKubeconfig(env probes.Env) (string, *api.Config, error) {
	for _, named := range []string{env.Values[key.Kubeconfig], env.Machine.Getenv("KUBECONFIG")} {
		if named != "" {
			return loadFirst([][]string{filepath.SplitList(named)}, env)
		}
	}
	return loadFirst([][]string{
		{"~/.kube/config"},
		{"/etc/rancher/rke2/rke2.yaml"},
		{"/etc/rancher/k3s/k3s.yaml"},
	}, env)
}

func loadFirst(candidates [][]string, env probes.Env) (string, *api.Config, error) {
	var looked []probes.Evidence
	for _, candidate := range candidates {
		var present []string
		for _, path := range candidate {
			path = env.Machine.UserPath(path)
			// The loader and Helm open the file themselves.
			local, err := env.Machine.LocalPath(path)
			switch err = cmp.Or(checkReadable(env.Machine, path), err); {
			case err == nil:
				present = append(present, local)
			case errors.Is(err, fs.ErrNotExist):
				looked = append(looked, probes.Evidence{Subject: path, Note: msg.ClusterNoSuchFile})
			default:
				return "", nil, &fault{cause.ClusterKubeconfigUnreadable, content.Values{key.Path: path}, err}
			}
		}
		paths := strings.Join(present, string(filepath.ListSeparator))
		config, err := (&clientcmd.ClientConfigLoadingRules{Precedence: present}).Load()
		if err != nil {
			return "", nil, &fault{cause.ClusterKubeconfigInvalid, content.Values{key.Path: paths}, err}
		}
		if len(config.Contexts) > 0 {
			return paths, config, nil
		}
		if paths != "" {
			looked = append(looked, probes.Evidence{Subject: paths, Note: msg.ClusterNoContexts})
		}
	}
	return "", nil, noKubeconfig(looked)
}

func checkReadable(m machine.Machine, path string) error {
	info, err := m.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || info.Size() > maxKubeconfigBytes {
		return fmt.Errorf("%s is not a regular file of at most %d MiB", path, maxKubeconfigBytes>>20)
	}
	file, err := m.Open(path)
	if err != nil {
		return err
	}
	return file.Close()
}

func defaultContext(config *api.Config) string {
	if _, exists := config.Contexts[config.CurrentContext]; exists {
		return config.CurrentContext
	}
	if names := slices.Collect(maps.Keys(config.Contexts)); len(names) == 1 {
		return names[0]
	}
	return ""
}

func serverOf(config *api.Config, context string) string {
	if cluster := config.Clusters[config.Contexts[context].Cluster]; cluster != nil {
		return cluster.Server
	}
	return ""
}
