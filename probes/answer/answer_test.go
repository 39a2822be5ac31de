package answer

import (
	"testing"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/machine/machinetest"
)

func TestAnAnswerIsRefusedWithItsReason(t *testing.T) {
	m := machinetest.New(map[string]string{"/text": "a", "/folder/": ""})
	for _, test := range []struct {
		check Check
		value string
		want  content.Message
	}{
		{check: TextFile, value: "/text"},
		{TextFile, "/absent", msg.FileAbsent},
		{check: FileOrNew, value: "/absent"},
		{FileOrNew, "/folder", msg.FileNotAFile},
		{check: Registry, value: "harbor.test:5000"},
		{Registry, "not a host", msg.AnswerNotARegistry},
		{check: Ranges, value: "10.42.0.0/16, fd00::/56"},
		{Ranges, "10.42.0.0/16,10.43.0.0", msg.AnswerNotARange("10.43.0.0")},
	} {
		if got := test.check(t.Context(), probes.Env{Machine: m, Values: content.Values{key.Path: test.value}}, key.Path); got.ID != test.want.ID {
			t.Errorf("%s: got %+v", test.value, got)
		}
	}
}
