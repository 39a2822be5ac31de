package rke2

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"net"
	"net/url"
	"strings"
	"syscall"
	"time"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/rke2/internal/supervisor"
)

// tolerableSkew is generous: certificates that a server has just signed are refused by a clock that is behind.
const tolerableSkew = time.Minute

const trustedCA = "agent/server-ca.crt"

// joinURL takes a bare name or address as well, and adds the join port.
func (n *node) joinURL() *url.URL {
	address := strings.TrimSuffix(strings.TrimPrefix(n.values[key.JoinAddress], "https://"), "/")
	if _, _, err := net.SplitHostPort(address); err != nil {
		address = net.JoinHostPort(strings.Trim(address, "[]"), n.JoinPort)
	}
	return &url.URL{Scheme: "https", Host: address}
}

// configuredToken takes "token" or "agent-token". The file that the key beside it names has the last word.
func (n *node) configuredToken(key string) string {
	if path := n.config.Value(key + "-file"); path != "" {
		return n.tokenFiles[path]
	}
	return n.config.Value(key)
}

// typedToken is the answer without the quotes and line breaks that copying adds.
func (n *node) typedToken(answer key.ID) string {
	token := strings.Trim(n.values[answer], `"'“”‘’`)
	if strings.HasPrefix(token, "K10") {
		return strings.Join(strings.Fields(token), "")
	}
	return token
}

// admission is what a server that accepts this node says.
type admission struct {
	*supervisor.Supervisor
	token   supervisor.Token
	cluster *supervisor.Cluster
	// agentToken is the cluster's, if the user had to give it. Every server has to repeat it.
	agentToken string
}

// joinToken also finds what is wrong with the answers before any server is asked.
func (n *node) joinToken() (supervisor.Token, *probes.Finding) {
	token, whole := supervisor.ParseToken(cmp.Or(n.typedToken(key.JoinToken), n.configuredToken("token")))
	switch address := n.joinURL(); {
	case n.isItself(address.String()) && !n.hasDatabase:
		return token, &probes.Finding{Cause: cause.RKE2FirstServerHasServerURL, Detail: detail(msg.RKE2JoinsItself(address.Hostname()))}
	case n.id == key.DistributionIsRKE2 && address.Port() == "6443":
		return token, &probes.Finding{Cause: cause.RKE2ServerPortWrong, Values: content.Values{key.Host: address.Hostname()}}
	case !whole:
		return token, tokenFault(msg.RKE2TokenCut)
	}
	return token, nil
}

// knock asks the server what a joining node would. Each answer decides the next question.
func (n *node) knock(ctx context.Context) (admission, *probes.Finding) {
	token, trouble := n.joinToken()
	a, address := admission{token: token}, n.joinURL()
	if trouble != nil {
		return a, trouble
	}
	var err error
	if a.Supervisor, err = supervisor.Dial(ctx, address.String(), n.id, token); err != nil {
		return a, n.joinTrouble(err)
	}
	a.cluster, err = a.Cluster(ctx, token)
	// Where agents have a token of their own, the servers' does not open their page.
	hidden := errors.Is(err, supervisor.ErrRefused)
	if n.role == key.NodeRoleIsServer && (err == nil || hidden) {
		if err = a.AdmitsServer(ctx); errors.Is(err, supervisor.ErrRefused) && !hidden {
			return a, tokenFault(msg.RKE2TokenForAgents)
		}
	}
	switch {
	case err != nil:
		return a, n.joinTrouble(err)
	case n.role == key.NodeRoleIsServer && n.config.Value("datastore-endpoint") == "" && !n.hasDatabase && a.LacksEtcd(ctx):
		return a, &probes.Finding{Cause: cause.EtcdNotEnabled, Object: n.joinServer(), Detail: detail(msg.RKE2NoEtcd(address.Host)), Values: content.Values{key.Distribution: n.id}}
	case hidden:
		return n.askAsAgent(ctx, a)
	}
	return a, nil
}

func (n *node) askAsAgent(ctx context.Context, a admission) (admission, *probes.Finding) {
	given := cmp.Or(n.typedToken(key.AgentToken), n.configuredToken("agent-token"))
	if given == "" {
		return a, unknownSetting(key.AgentToken, msg.RKE2AgentTokenWanted)
	}
	token, _ := supervisor.ParseToken(given) // The server refuses one that is cut.
	var err error
	if a.cluster, err = a.Cluster(ctx, token); errors.Is(err, supervisor.ErrRefused) || token.Bootstrap {
		return a, unknownSetting(key.AgentToken, msg.RKE2AgentTokenRefused)
	} else if err != nil {
		return a, n.joinTrouble(err)
	}
	if n.typedToken(key.AgentToken) != "" {
		a.agentToken = token.Password
	}
	return a, nil
}

func tokenFault(why content.Message) *probes.Finding {
	return &probes.Finding{Cause: cause.RegisterTokenInvalid, Detail: detail(why), Values: content.Values{key.Join: content.Yes}}
}

func (n *node) joinServer() probes.Ref { return probes.ThisHost().On(n.joinURL().Hostname()) }

func (n *node) joinTrouble(err error) *probes.Finding {
	address := n.joinURL()
	finding := &probes.Finding{Cause: cause.RKE2NotAServer, Object: n.joinServer(), Affects: []probes.Ref{probes.ThisHost()},
		Evidence: []probes.Evidence{{Text: err.Error()}}, Values: content.Values{key.Host: address.Hostname(), key.Port: address.Port()}}
	invalid, isInvalid := errors.AsType[x509.CertificateInvalidError](err)
	failure, isNetwork := errors.AsType[net.Error](err)
	dial, isDial := errors.AsType[*net.OpError](err)
	switch {
	case errors.Is(err, supervisor.ErrOtherCA):
		return tokenFault(msg.RKE2TokenOtherCA)
	case errors.Is(err, supervisor.ErrRefused):
		return tokenFault(msg.RKE2TokenRefused)
	case isInvalid && invalid.Reason == x509.Expired:
		finding.Cause, finding.Object, finding.Affects = cause.NodeClockSkew, probes.ThisHost(), nil
	case errors.As(err, &x509.HostnameError{}):
		finding.Cause = cause.RKE2AddressNotInCertificate
	case errors.As(err, new(*net.DNSError)):
		finding.Cause = cause.DNSUnresolved
	case errors.Is(err, syscall.ECONNREFUSED):
		finding.Cause = cause.NetRefused
	case isDial && dial.Op == "dial" || isNetwork && failure.Timeout():
		finding.Cause = cause.NetUnreachable
	}
	return finding
}

// Join asks the server all that would make it turn this node away, except for its name.
var Join = onNode(func(ctx context.Context, env probes.Env, n *node, report *probes.Report) {
	report.About("join")
	n.reportNames(report)
	a, trouble := n.knock(ctx)
	if trouble == nil && n.role == key.NodeRoleIsServer {
		_, trouble = n.clusterPlugin(a.cluster)
	}
	if refused(trouble, report) {
		return
	}
	ownCA, err := env.Machine.ReadFile(n.data(trustedCA))
	report.Unchecked(err)
	n.judgeAdmission(a, ownCA, report)
	n.reportShared(a.cluster, report)
	n.reportTaken(ctx, env, a, report)
})

// refused reports the trouble, if any, and the answer that would help.
func refused(trouble *probes.Finding, report *probes.Report) bool {
	if trouble != nil {
		report.Fact(key.WantedKey, trouble.Values[key.Key])
		report.Find(*trouble)
	}
	return trouble != nil
}

// judgeAdmission takes the CA of the cluster that the node was last in, or nil.
func (n *node) judgeAdmission(a admission, ownCA []byte, report *probes.Report) {
	report.Check(probes.Pass, msg.RKE2JoinReached(n.joinURL().Host))
	if a.token.Hash == "" {
		report.Check(probes.Warn, msg.RKE2TokenShort)
	} else {
		report.Check(probes.Pass, msg.RKE2TokenFits)
	}
	if n.settled() && ownCA != nil && !supervisor.SameCA(ownCA, a.CA) {
		report.Find(probes.Finding{Cause: cause.NodeStaleState, Object: probes.ThisHost(), Detail: detail(msg.RKE2OtherCluster), Evidence: []probes.Evidence{{Subject: n.data(trustedCA)}}})
	}
	if skew := a.Skew.Abs(); skew > tolerableSkew {
		report.Find(probes.Finding{Cause: cause.NodeClockSkew, Object: probes.ThisHost(), Severity: content.Warn, Detail: detail(msg.RKE2Skew(skew.Round(time.Second).String()))})
	}
	report.Fact(key.NextJoinAddress, n.values[key.JoinAddress])
}
