package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// onMachine moves the user to a made-up machine that has only these files, and the programs given to it later.
func (u *user) onMachine(files map[string]string) *user {
	u.t.Helper()
	var err error
	u.program, err = os.Executable()
	must(u.t, err)
	u.env = append(u.env, rootVariable+"="+filepath.Join(u.home, "root"), "PATH="+filepath.Join(u.home, "bin")+":"+os.Getenv("PATH"))
	u.write("root/proc/sys/kernel/hostname", "shanghai-07\n")
	for path, text := range files {
		u.write("root"+path, text)
	}
	return u
}

// hasProgram stands in for one that cannot run here.
func (u *user) hasProgram(name, script string) {
	u.t.Helper()
	must(u.t, os.Chmod(u.write("bin/"+name, "#!/bin/sh\n"+script+"\n"), 0o700))
}

// hasContainer writes Docker's record of a container, and its log in Docker's form. Arguments may follow the image.
func (u *user) hasContainer(name, command string, log ...string) {
	u.t.Helper()
	words := strings.Fields(command)
	arguments, _ := json.Marshal(words[1:])
	folder := "/var/lib/docker/containers/" + name
	var lines strings.Builder
	for _, line := range log {
		quoted, _ := json.Marshal(line + "\n")
		fmt.Fprintf(&lines, `{"log":%s,"stream":"stderr","time":%q}`+"\n", quoted, time.Now().Format(time.RFC3339Nano))
	}
	u.write("root"+folder+"/log.json", lines.String())
	u.write("root"+folder+"/config.v2.json", fmt.Sprintf(`{"Name":"/%s","LogPath":"%s/log.json","Args":%s,"Config":{"Image":%q},"State":{"Running":true}}`, name, folder, arguments, words[0]))
}
