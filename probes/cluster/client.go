package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
)

const (
	dialTimeout = 5 * time.Second
	// A dead aggregated API can leave its discovery request hanging.
	discoveryTimeout = 10 * time.Second
	// The API server waits up to 30 s for a webhook, and its error says which.
	requestTimeout = 45 * time.Second
	pageSize       = 500
)

// Config is the connection that the run's answers and facts describe.
func Config(env probes.Env) (*rest.Config, error) {
	paths, kubeconfig, err := loadKubeconfig(env)
	if err != nil {
		return nil, err
	}
	name := cmp.Or(env.Values[key.Context], defaultContext(kubeconfig))
	if kubeconfig.Contexts[name] == nil {
		return nil, &fault{cause.ClusterContextUnknown, content.Values{key.Context: name},
			fmt.Errorf("%s: %v", paths, slices.Sorted(maps.Keys(kubeconfig.Contexts)))}
	}
	config, err := clientcmd.NewNonInteractiveClientConfig(*kubeconfig, name, &clientcmd.ConfigOverrides{}, nil).ClientConfig()
	if err != nil {
		return nil, &fault{cause.ClusterKubeconfigInvalid, content.Values{key.Path: paths}, err}
	}
	if earlier := env.Values[key.APIServer]; earlier != "" && earlier != config.Host {
		return nil, &fault{cause.ClusterContextMoved, nil, fmt.Errorf("%s: %s -> %s", name, earlier, config.Host)}
	}
	config.UserAgent = "heeler"
	config.Timeout = requestTimeout
	config.Dial = (&net.Dialer{Timeout: dialTimeout}).DialContext
	// Callers bound their own parallelism, and the server has its own fairness rules.
	config.QPS = -1
	config.WarningHandler = rest.NoWarnings{}
	if config.ExecProvider != nil {
		config.ExecProvider.StdinUnavailable = true
	}
	return config, nil
}

// Client reads from a cluster. Its transport refuses every request but GET.
type Client struct {
	host     string
	raw      *rest.RESTClient
	dynamic  dynamic.Interface
	metadata metadata.Interface
	// skew is the server's clock minus ours, in nanoseconds.
	skew atomic.Int64
}

// Open makes no request yet.
func Open(env probes.Env) (*Client, error) {
	config, err := Config(env)
	if err != nil {
		return nil, err
	}
	client := &Client{host: config.Host}
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return readOnly{next, &client.skew} })
	connection, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, &fault{cause.ClusterKubeconfigInvalid, content.Values{key.Path: env.Values[key.Kubeconfig]}, err}
	}
	impatient := *connection
	impatient.Timeout = discoveryTimeout
	var errs [3]error
	client.raw, errs[0] = rest.UnversionedRESTClientForConfigAndClient(dynamic.ConfigFor(config), &impatient)
	client.dynamic, errs[1] = dynamic.NewForConfigAndClient(config, connection)
	client.metadata, errs[2] = metadata.NewForConfigAndClient(config, connection)
	return client, errors.Join(errs[:]...)
}

// Server is the API server's URL.
func (c *Client) Server() string { return c.host }

// Now is the API server's time, against which leases and deadlines were written.
func (c *Client) Now() time.Time {
	return time.Now().Add(time.Duration(c.skew.Load()))
}

// Get reads one object into a typed value.
func Get[T any](ctx context.Context, c *Client, resource schema.GroupVersionResource, namespace, name string) (*T, error) {
	object, err := c.dynamic.Resource(resource).Namespace(namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	typed := new(T)
	return typed, runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, typed)
}

// List reads objects into typed values, page by page. An empty namespace means all.
func List[T any](ctx context.Context, c *Client, resource schema.GroupVersionResource, namespace string, options metav1.ListOptions) ([]T, error) {
	var all []T
	err := Each(ctx, c.dynamic.Resource(resource).Namespace(namespace), options, func(object *unstructured.Unstructured) error {
		all = append(all, *new(T))
		return runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &all[len(all)-1])
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

// Each visits objects page by page, so that they are never all in memory.
func Each(ctx context.Context, from dynamic.ResourceInterface, options metav1.ListOptions, visit func(*unstructured.Unstructured) error) error {
	for options.Limit = cmp.Or(options.Limit, pageSize); ; {
		page, err := from.List(ctx, options)
		if err != nil {
			return err
		}
		for i := range page.Items {
			if err := visit(&page.Items[i]); err != nil {
				return err
			}
		}
		if options.Continue = page.GetContinue(); options.Continue == "" {
			return nil
		}
	}
}

type readOnly struct {
	next http.RoundTripper
	skew *atomic.Int64
}

func (r readOnly) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method != http.MethodGet {
		return nil, fmt.Errorf("a probe may not send %s", request.Method)
	}
	response, err := r.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if date, err := http.ParseTime(response.Header.Get("Date")); err == nil {
		r.skew.Store(int64(time.Until(date)))
	}
	return response, nil
}
