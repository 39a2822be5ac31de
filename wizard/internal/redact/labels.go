package redact

import (
	"slices"
	"strings"
)

// secrecy is what a name says of its value.
type secrecy int

const (
	open secrecy = iota
	// doubtful names only refer to a secret, as secretName does, or have many meanings, as key has.
	doubtful
	// related names are those of a setting about a secret, such as token-file, where people also put the secret itself.
	related
	// likely names, such as auth, also hold the name of a method or an object.
	likely
	secret
)

var (
	// secretStems count anywhere, even within a word: PGPASSWORD, accesskeysecret.
	secretStems = strings.Fields(`password passwd passphrase passcode secret token credential apikey accesskey privatekey
		authkey sharedkey licensekey bindpw rootpw requirepass masterauth dockerconfigjson dockercfg`)
	secretWords = setOf(`pass pwd pw psk creds cred pword passwort sess sessionid jwt salt`)
	likelyWords = setOf(`auth authorization cookie`)
	// The word before "key" says what kind of key it is.
	secretKeys = setOf(`api access secret private priv encryption encrypt license licence master signing sign account client shared
		auth app session activation subscription unseal recovery ssh tls ssl cert certificate ca preshared storage admin root server aes hmac`)
	openKeys = setOf(`public pub host topology label annotation taint sort cache object resource map selector match partition primary
		foreign routing queue lock gpg metadata node range start end index lease leader config requestheader ref`)
	// namingSuffixes make it the name of an object, a user or a piece of code.
	namingSuffixes = setOf(`name names namespace ref refs reference user username login email label labels annotations selector controller
		manager handler webhook review reviews request requests volume items template error errors reason message description
		go yaml yml json txt log io com org service socket sh`)
	// settingSuffixes make it that of a setting about the secret.
	settingSuffixes = setOf(`file files filename path paths dir directory folder mount url uri endpoint server host address addr port
		type types kind mode method methods provider providers strategy source scheme format enabled enable disabled disable required
		optional create generate ttl timeout expiry expiration expires expire lifetime age duration seconds minutes hours days period
		interval length len size count total bytes min max limit policy version audience audiences issuer header headers prefix usage
		usages algorithm alg plugin helper helpers store stdin prompt status state time timestamp at checksum fingerprint uid
		encryption rotation cache realm`)
	// secretObjectWords qualify "secret" as the name of a Kubernetes object.
	secretObjectWords = setOf(`existing tls ca cert certificate config image mountable`)

	chineseLabels = strings.Fields(`密码 密碼 口令 密钥 密鑰 秘钥 私钥 令牌 凭证 凭据`)
	secretCues    = newCues(slices.Concat(chineseLabels, strings.Fields(`pass pw secret token cred key auth cookie psk sess jwt salt dockerc`))...)
)

// secrecyOf goes by the last word that speaks of a secret, wherever it stands, and by the words after it.
func secrecyOf(name string) secrecy {
	if slices.ContainsFunc(chineseLabels, func(label string) bool { return strings.Contains(name, label) }) {
		return secret
	}
	said, previous := open, ""
	for _, word := range lowerWords(name) {
		if word == "key" || word == "keys" {
			said = keySecrecy(previous, said)
		} else if word == "htpasswd" {
			said = likely
		} else if stem := lastStem(word); stem >= 0 {
			if said = withSuffix(secret, word[stem:]); word == "secrets" || word == "secret" && secretObjectWords[previous] {
				said = likely
			}
		} else if secretWords[word] && name != "proxy_pass" && name != "fastcgi_pass" {
			said = secret
		} else if likelyWords[word] {
			said = max(said, likely)
		} else if word == "data" && previous == "key" {
			said = secret
		} else if previous != "for" {
			said = withSuffix(said, word)
		}
		previous = word
	}
	return said
}

func withSuffix(said secrecy, word string) secrecy {
	switch {
	case namingSuffixes[word], strings.HasPrefix(word, "iz"), settingSuffixes[word] && said == likely:
		return min(said, doubtful)
	case settingSuffixes[word]:
		return min(said, related)
	}
	return said
}

func keySecrecy(qualifier string, said secrecy) secrecy {
	switch {
	case secretKeys[qualifier]:
		return secret
	case openKeys[qualifier]:
		return min(said, doubtful)
	case said == secret:
		return likely // As passwordKey, which names a field of a Secret.
	}
	return doubtful
}

// lastStem is where the last of the secretStems ends in word, or -1.
func lastStem(word string) int {
	end := -1
	for _, stem := range secretStems {
		if i := strings.LastIndex(word, stem); i >= 0 {
			end = max(end, i+len(stem))
		}
	}
	if end < 0 && len(word) > len("pass") && hasAnySuffix(word, "pass", "pwd") && !hasAnySuffix(word, "bypass", "compass", "oldpwd", "askpass", "sshpass") {
		return len(word)
	}
	return end
}
