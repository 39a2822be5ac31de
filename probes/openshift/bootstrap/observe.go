// Package bootstrap follows, from outside, how a bootstrap machine brings up OpenShift's masters.
package bootstrap

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/netip"
	"sync"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"heeler/content"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/internal/evidence"
	"heeler/probes/internal/gather"
	"heeler/probes/openshift/helper"
	"heeler/probes/openshift/ignition"
	"heeler/probes/openshift/internal/installer"
	"heeler/probes/openshift/plan"
)

const (
	sshPort     = 22
	etcdPort    = 2379
	apiPort     = 6443
	kubeletPort = 10250
	journalPort = 19531
	configPort  = 22623

	knockTimeout = 3 * time.Second
	askTimeout   = 10 * time.Second
)

// site is the cluster being installed.
type site struct {
	*plan.Plan
	values content.Values
	// own are the addresses of the machine that heeler runs on.
	own    []netip.Addr
	rules  rules
	reader *evidence.Reader
	// ignition is bootstrap's file, and roots the CA by which machines of the same run are known.
	ignition *ignition.File
	roots    *x509.CertPool
}

func openSite(env probes.Env, report *probes.Report) *site {
	p := plan.Load(env, report)
	if p == nil {
		return nil
	}
	files, faults := ignition.Read(env.Machine, p, plan.Bootstrap)
	if files == nil {
		report.Block(faults[0])
		return nil
	}
	s := &site{Plan: p, values: env.Values, ignition: files[plan.Bootstrap], roots: x509.NewCertPool()}
	for _, root := range s.ignition.Roots {
		s.roots.AddCert(root)
	}
	var errs [3]error
	s.rules, errs[0] = content.Table[rules](env.Catalogue, "openshift/bootstrap.yaml")
	s.reader, errs[1] = evidence.NewReader(env.Catalogue)
	s.own, errs[2] = helper.OwnAddresses(env.Machine)
	if err := errors.Join(errs[:]...); err != nil {
		report.Block(gather.Unreadable(err))
		return nil
	}
	return s
}

// answer is what a port gave, from worst to best.
type answer int

const (
	silent answer = iota
	closed
	// unanswered: it took the connection and no handshake followed, as at a balancer with nothing behind it.
	unanswered
	// foreign: a config server whose certificate is from another run of the installer.
	foreign
	open
)

// machine is one round of knocking at a node or the balancer.
type machine struct {
	plan.Node
	ssh, kubelet, etcd, config, api answer
}

// view is one round of looking at everything.
type view struct {
	balancer, bootstrap *machine
	masters             []*machine
	// complete, nodes and etcdPods come from the API, unless it gave apiErr.
	complete bool
	nodes    []corev1.Node
	etcdPods []corev1.Pod
	apiErr   error
	// etcdLogs are what the log of each crashing member shows. log is bootstrap's.
	etcdLogs map[*machine][]probes.Finding
	log      journal
	now      time.Time
}

func (s *site) observe(ctx context.Context, env probes.Env) *view {
	v := &view{now: env.Machine.Now(), balancer: &machine{Node: plan.Node{Name: s.APIInt(), Address: s.APIBalancer}}, bootstrap: &machine{Node: s.NodesOf(plan.Bootstrap)[0]}}
	for _, node := range s.NodesOf(plan.Master) {
		v.masters = append(v.masters, &machine{Node: node})
	}
	var group sync.WaitGroup
	for _, m := range append(v.backends(), v.balancer) {
		// A balancer accepts a connection even with nothing behind it, so only a handshake counts.
		group.Go(func() {
			m.config = knock(ctx, m.Address, configPort, &tls.Config{ServerName: s.APIInt(), RootCAs: s.roots})
		})
		// Nothing is sent. The kubeconfig's client checks this certificate.
		group.Go(func() {
			m.api = knock(ctx, m.Address, apiPort, &tls.Config{ServerName: s.APIInt(), InsecureSkipVerify: true})
		})
		if m != v.balancer {
			group.Go(func() { m.ssh = knock(ctx, m.Address, sshPort, nil) })
			group.Go(func() { m.kubelet = knock(ctx, m.Address, kubeletPort, nil) })
			group.Go(func() { m.etcd = knock(ctx, m.Address, etcdPort, nil) })
		}
	}
	group.Wait()
	if v.balancer.api == open {
		v.apiErr = s.askCluster(ctx, env, v)
	}
	return v
}

func (v *view) backends() []*machine { return append([]*machine{v.bootstrap}, v.masters...) }

func knock(ctx context.Context, address netip.Addr, port uint16, handshake *tls.Config) answer {
	ctx, cancel := context.WithTimeout(ctx, knockTimeout)
	defer cancel()
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", netip.AddrPortFrom(address, port).String())
	if errors.Is(err, syscall.ECONNREFUSED) {
		return closed
	} else if err != nil {
		return silent
	}
	defer func() { _ = conn.Close() }()
	if handshake == nil {
		return open
	}
	err = tls.Client(conn, handshake).HandshakeContext(ctx)
	if _, unverified := errors.AsType[*tls.CertificateVerificationError](err); unverified {
		return foreign
	} else if err != nil {
		return unanswered
	}
	return open
}

func (s *site) askCluster(ctx context.Context, env probes.Env, v *view) error {
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	client, err := cluster.Open(env)
	if err != nil {
		return err
	}
	if v.complete, err = installer.Bootstrapped(ctx, client); err != nil {
		return err
	}
	if v.nodes, err = cluster.List[corev1.Node](ctx, client, corev1.SchemeGroupVersion.WithResource("nodes"), "", metav1.ListOptions{}); err != nil {
		return err
	}
	v.etcdPods, err = cluster.List[corev1.Pod](ctx, client, corev1.SchemeGroupVersion.WithResource("pods"), etcdNamespace, metav1.ListOptions{})
	v.etcdLogs = s.readEtcdLogs(ctx, client, v)
	return err
}
