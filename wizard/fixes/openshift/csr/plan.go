// Package csr approves the certificate requests of planned nodes.
package csr

import (
	"context"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"

	"heeler/content"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/cluster"
	"heeler/probes/openshift/csr"
	"heeler/wizard/internal/change"
	"heeler/wizard/internal/objects"
)

// Plan approves the pending requests that pass every check.
func Plan(ctx context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
	survey, trouble := csr.Inspect(ctx, env)
	if trouble != nil {
		return &change.Plan{Obstacles: []probes.Finding{*trouble}}
	}
	editor, err := objects.Open(env)
	if err != nil {
		return &change.Plan{Obstacles: []probes.Finding{cluster.Trouble(env, err)}}
	}
	var joining, serving []change.Action
	var rejoining, selfReported []probes.Evidence
	for _, request := range survey.Approvable() {
		editor.Save(&cluster.Object{Resource: survey.Resource, Name: request.Name, UID: request.UID})
		action := change.Action{
			Subject: request.Name, UID: string(request.UID),
			Detail:  strings.Join(append([]string{request.Node}, request.Addresses...), " "),
			Command: content.Kubectl(env.Values, "certificate", "approve", "--", request.Name),
			Do:      func(ctx context.Context) error { return approve(ctx, editor.Client.Resource(survey.Resource), request) },
		}
		if request.Serves() {
			serving = append(serving, action)
		} else {
			joining = append(joining, action)
		}
		if item := (probes.Evidence{Subject: request.Name, Text: action.Detail}); request.Rejoins {
			rejoining = append(rejoining, item)
		} else if request.SelfReported {
			selfReported = append(selfReported, item)
		}
	}
	plan := &change.Plan{Backup: editor.Backup, Recurs: true}
	plan.Add(msg.CSRApproveJoining, joining...)
	plan.Add(msg.CSRApproveServing, serving...)
	plan.Warn(msg.CSRWarnRejoining, rejoining)
	plan.Warn(msg.CSRWarnSelfReported, selfReported)
	return plan
}

// approve pins the UID: a request's content cannot change, but another can take its name.
func approve(ctx context.Context, requests dynamic.ResourceInterface, judged csr.Verdict) error {
	request, err := requests.Get(ctx, judged.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	if request.GetUID() != judged.UID {
		return change.ErrLeftAlone
	}
	conditions, _, _ := unstructured.NestedSlice(request.Object, "status", "conditions")
	if len(conditions) > len(judged.Status.Conditions) {
		return nil // Somebody else has decided meanwhile, and the next look shows how.
	}
	conditions = append(conditions, objects.Fields{"type": "Approved", "status": "True", "reason": "HeelerApprove",
		"message": "The request is from a planned node.", "lastUpdateTime": time.Now().UTC().Format(time.RFC3339)})
	if err := unstructured.SetNestedSlice(request.Object, conditions, "status", "conditions"); err != nil {
		return err
	}
	_, err = requests.Update(ctx, request, metav1.UpdateOptions{}, "approval")
	return err
}
