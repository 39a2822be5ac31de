package endpoint

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
	"golang.org/x/text/unicode/norm"

	"heeler/content"
	"heeler/content/cause"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
)

type agent string

const (
	anyAgent     agent = ""
	dockerAgent  agent = key.AgentIsDocker
	systemAgent  agent = key.AgentIsSystemAgent
	clusterAgent agent = key.AgentIsCluster
)

type tlsMode string

const (
	unknownMode tlsMode = ""
	strict      tlsMode = key.TLSModeIsStrict
	systemStore tlsMode = key.TLSModeIsSystemStore
)

// answers are the user's values, checked and tidied.
type answers struct {
	server    hostPort
	typedHTTP bool
	checksum  string
	agent     agent
	tlsMode   tlsMode
	// nameserver has no host unless the user named one.
	nameserver hostPort
	token      string
}

var sha256Hex = regexp.MustCompile(`^[0-9a-f]{64}$`)

// readAnswers returns the finding that blocks the walk, if an answer cannot be used.
func readAnswers(values content.Values) (answers, *probes.Finding) {
	given := answers{
		checksum: tidy(values[key.CAChecksum]),
		agent:    agent(tidy(values[key.Agent])),
		tlsMode:  tlsMode(tidy(values[key.TLSMode])),
		token:    strings.TrimSpace(values[key.Token]),
	}
	var serverOK, nameserverOK bool
	given.server, given.typedHTTP, serverOK = parseServer(tidy(values[key.Server]))
	nameserver := tidy(values[key.Nameserver])
	given.nameserver, nameserverOK = parseHostPort(nameserver, "53")

	trouble := probes.Finding{Cause: cause.EndpointAnswerInvalid}
	require := func(ok bool, name key.ID, fault content.Message) {
		if ok {
			return
		}
		trouble.Detail = append(trouble.Detail, fault)
		// What stands before an @ may be a password.
		if typed := values[name]; name != key.Token && !strings.Contains(tidy(typed), "@") {
			trouble.Evidence = append(trouble.Evidence, probes.Evidence{Subject: name.String(), Text: excerpt(typed)})
		}
	}
	require(serverOK, key.Server, msg.EndpointBadServer)
	require(given.checksum == "" || sha256Hex.MatchString(given.checksum), key.CAChecksum, msg.EndpointBadCAChecksum)
	require(slices.Contains([]agent{anyAgent, dockerAgent, systemAgent, clusterAgent}, given.agent), key.Agent, msg.EndpointBadAgent)
	require(slices.Contains([]tlsMode{unknownMode, strict, systemStore}, given.tlsMode), key.TLSMode, msg.EndpointBadTLSMode)
	require(nameserver == "" || nameserverOK, key.Nameserver, msg.EndpointBadNameserver)
	require(httpguts.ValidHeaderFieldValue(given.token), key.Token, msg.EndpointBadToken)
	if trouble.Detail != nil {
		return answers{}, &trouble
	}
	return given, nil
}

// tidy undoes what a Chinese input method or a copy from a web page does to ASCII.
func tidy(typed string) string {
	text := strings.ReplaceAll(norm.NFKC.String(content.Plain(typed)), "。", ".")
	return strings.ToLower(strings.Trim(text, " \"'`“”‘’<>"))
}
