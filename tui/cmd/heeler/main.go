// Command heeler guides an admin through installing, repairing and removing Rancher, RKE2 and OpenShift.
package main

import (
	"context"
	"io"
	"log"
	"os"
	"os/signal"
	"os/user"
	"syscall"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"

	"heeler/probes/machine"
	"heeler/tui/internal/cli"
)

// version is set by the Makefile.
var version = "dev"

func main() {
	// Libraries' log lines would break the screen; their errors come back as values.
	klog.SetLogger(logr.Discard())
	log.SetOutput(io.Discard)
	// Without HOME, as under cron, runs and backups would land in the current folder.
	if account, err := user.Current(); os.Getenv("HOME") == "" && err == nil {
		_ = os.Setenv("HOME", account.HomeDir) // The name is valid.
	}
	path, _ := os.Executable() // Without it, commands say just "heeler".
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// A second signal ends the program at once.
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Run(ctx, cli.Process{
		Arguments: os.Args[1:], Version: version, Path: path,
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		Machine: machine.Local(),
	}))
}
