package wizard

import (
	"context"
	"strings"
	"testing"
	"testing/fstest"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/probes"
	"heeler/probes/machine"
)

const twoLooks = `
id: twice
title: &t {en: T, zh: 题}
goal: *t
help: *t
steps:
  - {id: first, probe: first, next: [{goto: again}]}
  - {id: again, probe: first, next: [{goto: second}]}
  - {id: second, fresh: true, probe: second, next: [{goto: end}]}
  - {id: end, end: {}}
`

// summaryAfter is that of a run whose first probe finds two causes, and whose second only one of them.
func summaryAfter(t *testing.T, confirms string, lang content.Lang) string {
	t.Helper()
	folder := t.TempDir()
	w, err := New(machine.Rooted(folder, func(string) string { return folder }), lang, "test")
	if err != nil {
		t.Fatal(err)
	}
	small, err := content.LoadFS(fstest.MapFS{
		"f/twice.flow.yaml": {Data: []byte(twoLooks)},
		"f/tasks.yaml":      {Data: []byte("probes: {first: {doing: &t {en: T, zh: 题}}, second: {doing: *t, confirms: '" + confirms + "'}}")},
	})
	if err != nil {
		t.Fatal(err)
	}
	w.Catalogue.Flows, w.Catalogue.Probes = small.Flows, small.Probes
	w.probes["second"] = func(_ context.Context, _ probes.Env, report *probes.Report) {
		report.Check(probes.Pass, probes.Verbatim("Looked"))
		report.Find(probes.Finding{Cause: cause.NodeDiskFull})
		report.Fact(key.Connectivity, "offline")
		report.Fact(key.KubernetesVersion, "v1.25.7")
		report.Fact(key.LocalCluster, "RKE2 v1.25.7")
	}
	w.probes["first"] = func(ctx context.Context, env probes.Env, report *probes.Report) {
		w.probes["second"](ctx, env, report)
		report.Find(probes.Finding{Cause: cause.TLSExpired})
	}
	session, err := w.Start("twice", Options{Unattended: true})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	if _, err := session.Advance(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	text, err := session.Summary(SummaryOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestASummarySaysEachThingOnce(t *testing.T) {
	text := summaryAfter(t, "", content.English)
	for _, part := range []string{"node.disk-full", "tls.expired", "Looked", "v1.25.7", "found earlier"} {
		if strings.Count(text, part) != 1 {
			t.Errorf("want %q once in:\n%s", part, text)
		}
	}
}

func TestASummaryKnowsWhatALaterProbeSawFixed(t *testing.T) {
	text := summaryAfter(t, "first", content.Chinese)
	if strings.Contains(text, "之前发现") || strings.Count(text, "已解决：") != 1 || !strings.Contains(text, "：离线") {
		t.Error(text)
	}
}
