package restore

import (
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"heeler/wizard/internal/objects"
)

func TestATokenComesBackAfterItsAccount(t *testing.T) {
	account := placeOf(&unstructured.Unstructured{Object: objects.Fields{"apiVersion": "v1", "kind": "ServiceAccount"}}, nil, nil)
	token := placeOf(&unstructured.Unstructured{Object: objects.Fields{"apiVersion": "v1", "kind": "Secret", "type": "kubernetes.io/service-account-token"}}, nil, nil)
	if token.compare(account) <= 0 {
		t.Fatalf("the token is at %v, its account at %v", token, account)
	}
}
