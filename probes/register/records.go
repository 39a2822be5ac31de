package register

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/command"
)

// The few fields that are read of Rancher's objects. Their status also holds credentials, which stay unread.

type condition struct {
	Type    string `json:"type"`
	Status  string `json:"status"`
	Message string `json:"message"`
}

type managedCluster struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		DisplayName string `json:"displayName"`
	} `json:"spec"`
	Status struct {
		Conditions []condition `json:"conditions"`
	} `json:"status"`
}

type managedNode struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		RequestedHostname string `json:"requestedHostname"`
		Etcd              bool   `json:"etcd"`
		ControlPlane      bool   `json:"controlPlane"`
		Worker            bool   `json:"worker"`
		// CustomConfig is set on a node that was registered by command.
		CustomConfig *struct {
			Address string `json:"address"`
		} `json:"customConfig"`
	} `json:"spec"`
	Status struct {
		NodeName   string      `json:"nodeName"`
		NodePlan   *struct{}   `json:"nodePlan"`
		Conditions []condition `json:"conditions"`
	} `json:"status"`
}

type machine struct {
	metav1.ObjectMeta `json:"metadata"`
	Status            struct {
		NodeRef *struct {
			Name string `json:"name"`
		} `json:"nodeRef"`
		Addresses []struct {
			Type    string `json:"type"`
			Address string `json:"address"`
		} `json:"addresses"`
		Conditions []condition `json:"conditions"`
	} `json:"status"`
}

type setting struct {
	metav1.ObjectMeta `json:"metadata"`
	Value             string `json:"value"`
	Default           string `json:"default"`
}

// records are Rancher's objects, read through a kubeconfig or, if client is nil, inside its container.
type records struct {
	env       probes.Env
	client    *cluster.Client
	container string
}

var errNoSuchKind = errors.New("no such kind")

func openRecords(env probes.Env) (records, error) {
	if env.Values[key.APIServer] == "" {
		return records{env: env, container: env.Values[key.RancherContainer]}, nil
	}
	client, err := cluster.Open(env)
	return records{client: client}, err
}

// list takes the first of the versions that the server has.
func list[T any](ctx context.Context, from records, resource string, versions ...string) ([]T, error) {
	if from.client == nil {
		output, err := from.env.Machine.Capture(ctx, command.Command{Path: "docker",
			Arguments: []string{"exec", "--", from.container, "kubectl", "get", resource, "--all-namespaces", "--output=json"}})
		if strings.Contains(string(output.Stderr), "doesn't have a resource type") {
			return nil, errNoSuchKind
		}
		var page struct{ Items []T }
		if err == nil {
			err = json.Unmarshal(output.Stdout, &page)
		}
		return page.Items, err
	}
	for _, version := range versions {
		if all, err := cluster.List[T](ctx, from.client, schema.ParseGroupResource(resource).WithVersion(version), "", metav1.ListOptions{}); !apierrors.IsNotFound(err) {
			return all, err
		}
	}
	return nil, errNoSuchKind
}
