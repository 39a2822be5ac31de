package e2e

import "testing"

func TestAGlanceAtAFlowLeavesTheRealRunInPlace(t *testing.T) {
	t.Parallel()
	const unfinished = "Continue: Install OpenShift"
	u := newUser(t)
	u.open("run", "openshift").sees("The install starts from a plan").press("Enter").sees("Which OpenShift version").press("C-c").sees("exit status 0")
	report := u.run(0, "report").stdout

	term := u.open().sees(unfinished)
	term.choose("Check that this machine can use").sees("Rancher's address").press("Escape").sees("What do you want to do?", unfinished)
	u.open("run", "explain", "--set", "text="+expiredLine).sees("expired", "q quit").press("Escape").sees("What do you want to do?", unfinished)
	u.open("run", "endpoint", "--plain").sees("Rancher's address").enter("q").sees("exit status 0")
	if after := u.run(0, "report").stdout; after != report {
		t.Errorf("want the summary of the real run, got:\n%s", after)
	}
	u.open("resume").sees("Which OpenShift version").press("C-c").sees("exit status 0")

	// A diagnosis in between is the one to report, and does not end the install.
	u.run(1, "explain", u.write("log", expiredLine))
	u.run(0, "report").says("tls.expired")
	u.open().sees(unfinished)
}

func TestTypingReplacesAPrefilledAnswerAndArrowsEditIt(t *testing.T) {
	t.Parallel()
	term := newUser(t).open("run", "openshift-plan", "--set", "plan=plan.yaml", "--set", "version=4.16")
	term.sees("A name for the cluster", "› ocp4").press("F3").enter("prod").sees("api.prod.DOMAIN")
	term.press("Escape").sees("› prod").press("Right").enter("2").sees("api.prod2.DOMAIN")
	term.press("Escape").sees("› prod2").press("BSpace").enter("3").sees("api.prod3.DOMAIN")
	term.press("Escape").sees("› prod3").paste("lab").sees("› lab").press("Enter").sees("api.lab.DOMAIN")
}
