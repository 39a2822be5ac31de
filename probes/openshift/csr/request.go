// Package csr judges the certificate requests with which OpenShift's nodes join.
package csr

import (
	"context"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"heeler/probes/cluster"
)

// Request is a CertificateSigningRequest of v1 or v1beta1.
type Request struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Request    []byte   `json:"request"`
		SignerName string   `json:"signerName"`
		Username   string   `json:"username"`
		Groups     []string `json:"groups"`
		Usages     []string `json:"usages"`
	} `json:"spec"`
	Status struct {
		Conditions []condition `json:"conditions"`
	} `json:"status"`
}

type condition struct {
	Type string `json:"type"`
}

func (r Request) is(states ...string) bool {
	return slices.ContainsFunc(r.Status.Conditions, func(c condition) bool { return slices.Contains(states, c.Type) })
}

func (r Request) pending() bool  { return !r.is("Approved", "Denied", "Failed") }
func (r Request) approved() bool { return r.is("Approved") && !r.is("Denied", "Failed") }

// parse also proves that whoever made the request holds its key.
func (r Request) parse() (*x509.CertificateRequest, error) {
	block, _ := pem.Decode(r.Spec.Request)
	if block == nil || block.Type != "CERTIFICATE REQUEST" {
		return nil, errors.New("no CERTIFICATE REQUEST block")
	}
	parsed, err := x509.ParseCertificateRequest(block.Bytes)
	if err != nil {
		return nil, err
	}
	return parsed, parsed.CheckSignature()
}

// listRequests falls back to v1beta1, which is all that OpenShift serves before 4.6.
func listRequests(ctx context.Context, client *cluster.Client) (schema.GroupVersionResource, []Request, error) {
	resource := schema.GroupVersionResource{Group: "certificates.k8s.io", Version: "v1", Resource: "certificatesigningrequests"}
	requests, err := cluster.List[Request](ctx, client, resource, "", metav1.ListOptions{})
	if apierrors.IsNotFound(err) {
		resource.Version = "v1beta1"
		requests, err = cluster.List[Request](ctx, client, resource, "", metav1.ListOptions{})
	}
	return resource, requests, err
}
