package dev.wardroom.gateway.signin;

import dev.wardroom.gateway.GatewaySettings;
import dev.wardroom.platform.identity.Caller;
import dev.wardroom.platform.identity.Role;
import dev.wardroom.platform.secret.RandomToken;
import dev.wardroom.platform.secret.Secrets;
import dev.wardroom.platform.secret.Sha256;
import dev.wardroom.platform.storage.Row;
import jakarta.inject.Singleton;
import java.net.URI;
import java.security.MessageDigest;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;

/** The secrets that stand for a person: the owner's tokens, one-time links and browser sessions. */
@Singleton
public class Credentials {
    enum Kind {
        LINK(Duration.ofHours(1)),
        /** A link in a log, which ends as soon as anyone signs in. */
        LOGGED_LINK(Duration.ofHours(1)),
        SESSION(Duration.ofDays(90));

        final Duration lifetime;

        Kind(Duration lifetime) {
            this.lifetime = lifetime;
        }
    }

    record Issued(String secret, Instant expiresAt) {
        /** The code is in the fragment, which no server logs and no link preview sends. */
        String linkAt(URI publicUrl) {
            return publicUrl.resolve("/sign-in#" + secret).toString();
        }
    }

    private final GatewayDatabase database;
    private final Caller owner;
    private final List<byte[]> ownerTokenHashes;

    Credentials(GatewayDatabase database, GatewaySettings settings, Secrets secrets) {
        this.database = database;
        this.owner = database.read(db -> db.select("select * from member where role = ?", Role.OWNER)
                .map(Credentials::caller)
                .one());
        if (settings.ownerToken()
                .filter(token -> token.length() < Secrets.MIN_LENGTH)
                .isPresent()) {
            throw new IllegalStateException(
                    "WARDROOM_OWNER_TOKEN must have " + Secrets.MIN_LENGTH + " characters or more");
        }
        this.ownerTokenHashes = Stream.of(settings.ownerToken(), Optional.of(secrets.get(Secrets.COMMAND_TOKEN)))
                .flatMap(Optional::stream)
                .map(Sha256::of)
                .toList();
    }

    public Caller owner() {
        return owner;
    }

    Optional<Caller> byToken(String token) {
        byte[] hash = Sha256.of(token);
        return ownerTokenHashes.stream().anyMatch(known -> MessageDigest.isEqual(known, hash))
                ? Optional.of(owner)
                : Optional.empty();
    }

    Optional<Caller> bySession(String secret) {
        return database.read(db -> db.select(
                        "select m.* from credential c join member m on m.id = c.member_id where hash = ? and kind = ? and expires_at > now()",
                        Sha256.of(secret),
                        Kind.SESSION)
                .map(Credentials::caller)
                .findOne());
    }

    boolean anySession() {
        return database.read(db -> db.select(
                        "select exists (select from credential where kind = ? and expires_at > now())", Kind.SESSION)
                .mapTo(Boolean.class)
                .one());
    }

    Issued newLink(Caller member, Kind kind) {
        return database.transact(db -> issue(db, kind, member.id()));
    }

    /** Uses the link up, and gives a session for it. */
    Optional<Issued> redeem(String code) {
        return database.transact(db -> {
            Optional<UUID> member = db.select(
                            "delete from credential where hash = ? and kind in (?, ?) and expires_at > now() returning member_id",
                            Sha256.of(code),
                            Kind.LINK,
                            Kind.LOGGED_LINK)
                    .mapTo(UUID.class)
                    .findOne();
            if (member.isPresent()) {
                db.execute("delete from credential where kind = ?", Kind.LOGGED_LINK);
            }
            return member.map(id -> issue(db, Kind.SESSION, id));
        });
    }

    void revoke(String secret) {
        database.write(db -> db.execute("delete from credential where hash = ?", (Object) Sha256.of(secret)));
    }

    private static Issued issue(Handle db, Kind kind, UUID memberId) {
        Issued issued = new Issued(RandomToken.next(), Instant.now().plus(kind.lifetime));
        db.execute("delete from credential where expires_at < now()");
        db.execute(
                "insert into credential (hash, kind, member_id, expires_at) values (?, ?, ?, ?)",
                Sha256.of(issued.secret()),
                kind,
                memberId,
                issued.expiresAt());
        return issued;
    }

    private static Caller caller(ResultSet row, StatementContext context) throws SQLException {
        return new Caller(Row.uuid(row, "id"), row.getString("name"), Role.valueOf(row.getString("role")), Set.of());
    }
}
