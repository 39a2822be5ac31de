package images

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"heeler/content"
	"heeler/content/key"
	"heeler/content/msg"
	"heeler/probes"
	"heeler/probes/internal/registry"
)

// servers are the target and its fellow mirrors, each reached once.
type servers struct {
	env    probes.Env
	node   node
	logins registry.Logins
	target registry.Address
	report *probes.Report

	// clients has nil for a server that failed or was left alone.
	clients  map[registry.Address]*registry.Client
	troubles []probes.Finding
	anySound bool
}

// readAuthFile blocks the report if the user named a file that cannot be used.
func readAuthFile(env probes.Env, report *probes.Report) (registry.Logins, bool) {
	path := env.Values[key.AuthFile]
	if path == "" {
		return nil, true
	}
	logins, err := registry.ReadLogins(env.Machine, path)
	if err != nil {
		report.Block(registry.UnusableLogins(path, err))
	}
	return logins, err == nil
}

func (s *servers) close() {
	for _, client := range s.clients {
		if client != nil {
			client.Close()
		}
	}
}

// places leaves out the stops that cannot be asked.
func (s *servers) places(ctx context.Context, stops []stop) []registry.Place {
	var places []registry.Place
	for _, stop := range stops {
		if _, tried := s.clients[stop.server]; !tried {
			s.clients[stop.server] = s.connect(ctx, stop.server)
		}
		if client := s.clients[stop.server]; client != nil {
			places = append(places, registry.Place{Client: client, Image: stop.image})
		}
	}
	return places
}

// greetOnly tries what can be tried without a list: the address, the certificate and the login.
func (s *servers) greetOnly(ctx context.Context) {
	server := s.target
	server.Prefix = ""
	places := s.places(ctx, []stop{{server: server}})
	s.reportTroubles(places != nil)
	s.report.Check(probes.CouldNotCheck, msg.ImagesNoneChecked)
	if places == nil {
		return
	}
	if places[0].Client.LacksLogin() {
		s.report.Check(probes.CouldNotCheck, msg.ImagesLoginUntried)
	}
	s.report.Fact(key.ImagesState, string(Unknown))
	noteNeeds(s.report, s.node, places[0].Client.Access, places[0].Client.UsesLogin(), s.target)
}

// access prefers the answers to registries.yaml, and that to what Docker or Podman has saved.
func (s *servers) access(address registry.Address) registry.Access {
	values, m := s.env.Values, s.env.Machine
	access := registry.Access{Address: address, Trust: s.node.trust(address), AlsoContact: s.env.Names(key.AlsoContact)}
	access.Trust.CAFile = cmp.Or(values[key.CA], access.Trust.CAFile, registry.SavedCA(m, address))
	if address.Same(s.target) {
		access.Login = registry.Password(values[key.Username], values[key.Password])
	}
	project := registry.Address{Host: address.Host, Prefix: s.target.Prefix}
	for _, login := range []registry.Login{s.logins.For(project), s.node.login(address), registry.SavedLogin(m, project)} {
		if access.Login.Anonymous() {
			access.Login = login
		}
	}
	return access
}

func (s *servers) connect(ctx context.Context, address registry.Address) *registry.Client {
	access := s.access(address)
	if !s.node.named && !s.access(s.target).Allows(address.Hostname()) {
		s.report.Check(probes.Skipped, msg.ImagesMirrorLeftAlone(address.Host))
		return nil
	}
	client, err := registry.Connect(ctx, s.env.Machine, access)
	if err != nil {
		s.troubles = append(s.troubles, access.Trouble(err))
		OfferHost(s.env, s.report, err)
	}
	s.anySound = s.anySound || err == nil
	if errors.Is(err, registry.ErrPlainHTTP) {
		// Nobody has agreed to a password without TLS, but the images may be open to all.
		access.Plain, access.Login = true, registry.Login{}
		if client, err = registry.Connect(ctx, s.env.Machine, access); err != nil {
			s.troubles[len(s.troubles)-1].Detail = []content.Message{msg.ImagesPlainNeedsConsent(s.target.String())}
			s.report.Offer(key.Registry, []probes.Option{{Value: "http://" + s.target.String(), Note: msg.ImagesUnencrypted}})
		}
	}
	if client != nil {
		client.Report(s.env.Machine, s.report)
	}
	return client
}

// OfferHost prepares the question whether heeler may contact the host that an error names.
func OfferHost(env probes.Env, report *probes.Report, err error) {
	if host := registry.OtherHost(err); host != "" {
		report.Fact(key.OtherHost, host)
		report.Offer(key.AlsoContact, []probes.Option{{Value: strings.Join(append(env.Names(key.AlsoContact), host), ",")}})
	}
}

// reportTroubles only warns of a mirror that is down while another one serves.
func (s *servers) reportTroubles(served bool) {
	for _, trouble := range s.troubles {
		if served && s.anySound {
			trouble.Severity = content.Warn
		}
		s.report.Find(trouble)
	}
}

// ofTarget is nil if only other mirrors answered.
func (s *servers) ofTarget(places []registry.Place) *registry.Client {
	if i := slices.IndexFunc(places, func(p registry.Place) bool { return p.Client.Same(s.target) }); i >= 0 {
		return places[i].Client
	}
	return nil
}
