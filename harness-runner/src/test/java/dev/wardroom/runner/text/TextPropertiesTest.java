package dev.wardroom.runner.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class TextPropertiesTest {
    private static final List<String> SECRETS = List.of("abab12", "abab1234", "12\"é😀xy");
    private static final Pattern NOTE = Pattern.compile("\n\\[… ([\\d,]+) bytes left out …]\n");

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of("a", "ab", "abab", "12", "34", "\"é😀xy", "\\\"é😀xy", "😀", "文", " ", "\n")
                .list()
                .ofMaxSize(300)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "1", tries = 500)
    void piecesAreRedactedAsTheWholeIsWhereverTheyAreSplit(@ForAll("texts") String text, @ForAll Random random) {
        Redactor redactor = new Redactor(SECRETS);
        Redactor.Pieces pieces = redactor.pieces();
        List<String> shown = new ArrayList<>();
        split(text, random).forEach(piece -> shown.add(pieces.add(piece)));
        shown.add(pieces.finish());

        String expected = text.replaceAll("abab1234|abab12|12\\\\?\"é😀xy", Redactor.MASK);
        assertThat(String.join("", shown)).isEqualTo(expected).isEqualTo(redactor.redact(text));
        assertThat(shown).allMatch(piece -> UTF_8.newEncoder().canEncode(piece));
    }

    @Property(seed = "2", tries = 200)
    void textThatCannotBecomeASecretIsNeverHeldBack(@ForAll("texts") String text) {
        Redactor redactor = new Redactor(SECRETS);

        assertThat(redactor.pieces().add(text + ".")).isEqualTo(redactor.redact(text + "."));
    }

    @Property(seed = "3", tries = 500)
    void aCutKeepsBothEndsWithinTheLimitAndCountsTheRest(
            @ForAll("texts") String text, @ForAll @IntRange(min = 80, max = 300) int limit, @ForAll Random random) {
        BoundedText streamed = new BoundedText(limit);
        split(text, random).forEach(streamed::add);
        String cut = BoundedText.cut(text, limit);

        assertThat(streamed).hasToString(cut);
        assertThat(streamed.isCut()).isEqualTo(bytes(text) > limit);
        assertThat(bytes(cut)).isLessThanOrEqualTo(limit);
        assertThat(UTF_8.newEncoder().canEncode(cut)).isTrue();
        Matcher note = NOTE.matcher(cut);
        if (note.find()) {
            String head = cut.substring(0, note.start());
            String tail = cut.substring(note.end());
            assertThat(text).startsWith(head).endsWith(tail);
            assertThat(bytes(head + tail))
                    .isGreaterThan(limit - 72)
                    .isEqualTo(bytes(text) - Integer.parseInt(note.group(1).replace(",", "")));
        } else {
            assertThat(cut).isEqualTo(text);
        }
    }

    private static int bytes(String text) {
        return text.getBytes(UTF_8).length;
    }

    private static List<String> split(String text, Random random) {
        List<String> pieces = new ArrayList<>();
        for (int start = 0; start < text.length(); start += pieces.getLast().length()) {
            pieces.add(text.substring(start, Math.min(text.length(), start + random.nextInt(9))));
        }
        return pieces;
    }
}
