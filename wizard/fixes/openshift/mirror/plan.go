// Package mirror adds a registry's login to a pull secret.
package mirror

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io/fs"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/wizard/internal/change"
)

// AddLogin saves the login that the mirror's check has just tried, and keeps everything else in the file.
func AddLogin(_ context.Context, env probes.Env, _ func(done, total int64)) *change.Plan {
	values := env.Values
	plan, path, name := &change.Plan{}, values[key.MirrorSecret], values[key.MirrorSecretKey]
	old, err := env.Machine.ReadText(path)
	if errors.Is(err, fs.ErrNotExist) {
		old, err = `{"auths":{}}`, nil
	}
	if err != nil {
		plan.Obstacles = []probes.Finding{probes.Unreadable(path, err)}
		return plan
	}
	text, ok := withLogin(old, name, values[key.Username]+":"+values[key.Password])
	if !ok {
		plan.Obstacles = []probes.Finding{{Cause: cause.RegistryLoginsUnusable, Object: probes.File(path), Evidence: []probes.Evidence{{Subject: path}}}}
		return plan
	}
	plan.AddFiles(env.Machine, msg.OCPMirrorAddLogin(name), change.File{Path: path, Text: text, Private: true})
	// The file is one line of secrets, so its diff would show them all and explain nothing.
	for _, stage := range plan.Stages {
		stage.Actions[0].Diff = change.Diff("", name+": "+values[key.Username]+"\n")
		stage.Actions[0].Command = content.Command("podman login --authfile {mirror-secret} -u {username} {mirror-secret-key}").Fill(values)
	}
	return plan
}

func withLogin(text, key, login string) (string, bool) {
	var file, auths map[string]json.RawMessage
	if json.Unmarshal([]byte(text), &file) != nil || json.Unmarshal(file["auths"], &auths) != nil || auths == nil {
		return "", false
	}
	auths[key] = json.RawMessage(`{"auth":"` + base64.StdEncoding.EncodeToString([]byte(login)) + `"}`)
	// What has just been decoded can be encoded.
	file["auths"], _ = json.Marshal(auths)
	merged, _ := json.Marshal(file)
	return string(merged) + "\n", true
}
