package dev.wardroom.platform.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.crypto.tink.Aead;
import dev.wardroom.platform.problem.Problem;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.security.GeneralSecurityException;
import java.util.UUID;

/**
 * Seals secrets for storage. A sealed value opens only for the row that it was sealed for. Keep it in a column named
 * {@code sealed_*}, which is how a restore finds it to seal it again.
 */
@Singleton
public class Vault {
    private final Aead master;

    @Inject
    Vault(Secrets secrets) throws GeneralSecurityException {
        this(secrets.get(Secrets.MASTER_KEY));
    }

    public Vault(String masterKey) throws GeneralSecurityException {
        master = Keys.forSealing(masterKey);
    }

    public byte[] seal(byte[] secret, UUID rowId) {
        try {
            return master.encrypt(secret, rowId.toString().getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Cannot seal a secret", e);
        }
    }

    public byte[] open(byte[] sealed, UUID rowId) {
        try {
            return master.decrypt(sealed, rowId.toString().getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw Problem.conflict(
                    "sealed_with_other_key",
                    "A stored secret does not open with this server's master key. Restore the key, or enter the secret again.");
        }
    }
}
