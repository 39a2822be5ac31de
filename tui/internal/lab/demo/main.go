// Command demo opens the guide on a lab cluster whose cattle-system is stuck.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"

	"heeler/tui/internal/lab"
)

func main() {
	if err := demo(os.Args[1], os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func demo(heeler string, arguments []string) error {
	// ctrl+c is for heeler; the demo stays to clean up.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	fmt.Println("Starting a throwaway Kubernetes API on 127.0.0.1 and getting cattle-system stuck...")
	cluster, err := lab.Start(lab.Newest, lab.OnlyDeleting)
	if err != nil {
		return err
	}
	defer cluster.Stop()
	if err := errors.Join(cluster.Create(lab.LeftByRancher("cattle-system")), cluster.Delete("cattle-system"), cluster.Force("cattle-system")); err != nil {
		return err
	}
	state, err := os.MkdirTemp("", "heeler-demo-")
	if err != nil {
		return err
	}
	guide := exec.Command(heeler, arguments...)
	guide.Env = append(os.Environ(), "KUBECONFIG="+cluster.Kubeconfig(lab.Admin), "XDG_STATE_HOME="+state)
	guide.Stdin, guide.Stdout, guide.Stderr = os.Stdin, os.Stdout, os.Stderr
	err = guide.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		err = nil // Leaving the namespace stuck is no fault of the demo.
	}
	fmt.Println("The demo's cluster and its runs are removed.")
	return errors.Join(err, os.RemoveAll(state))
}
