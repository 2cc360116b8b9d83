package dev.wardroom.runner.git;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForgeTest {
    @ParameterizedTest
    @CsvSource(delimiter = ' ', textBlock = """
            git@github.com:team/app.git https://github.com/team/app/compare/fix/a?expand=1&title=T
            git@github.com-work:team/app https://github.com/team/app/compare/fix/a?expand=1&title=T
            ssh://git@ssh.github.com:443/team/app.git/ https://github.com/team/app/compare/fix/a?expand=1&title=T
            https://me:p@ss/word@GitHub.com/team/app.git?token=x https://github.com/team/app/compare/fix/a?expand=1&title=T
            http://gitlab.example:8080/a/b/app.git http://gitlab.example:8080/a/b/app/-/merge_requests/new?merge_request%5Bsource_branch%5D=fix%2Fa&merge_request%5Btitle%5D=T
            https://me@bitbucket.org/team/app.git https://bitbucket.org/team/app/pull-requests/new?source=fix%2Fa
            ssh://git@codeberg.org/team/app.git https://codeberg.org/team/app/compare/fix/a?expand=1&title=T
            git@git.example:app.git none
            /srv/github/app.git none
            file:///srv/github/app.git none
            """)
    void leadsToTheFormOfARemotesForgeWithoutItsCredentials(String remote, String form) {
        assertThat(Forge.at(remote)
                        .flatMap(forge -> forge.form("fix/a", "T", ""))
                        .orElse("none"))
                .isEqualTo(form);
    }
}
