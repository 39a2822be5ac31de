package mirror

import "testing"

func TestALoginIsAddedBesideAllElse(t *testing.T) {
	for old, want := range map[string]string{
		`{"auths": {"quay.io": {"auth": "x", "email": "e"}}, "more": 1}`: `{"auths":{"m":{"auth":"YTpi"},"quay.io":{"auth":"x","email":"e"}},"more":1}` + "\n",
		`{"auths": null}`: "",
		`{"auths": {`:     "",
	} {
		if got, ok := withLogin(old, "m", "a:b"); got != want || ok != (want != "") {
			t.Errorf("%s: got %q", old, got)
		}
	}
}
