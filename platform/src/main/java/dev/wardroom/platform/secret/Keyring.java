package dev.wardroom.platform.secret;

import com.google.crypto.tink.Aead;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.KeyTemplates;
import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.RegistryConfiguration;
import com.google.crypto.tink.TinkJsonProtoKeysetFormat;
import com.google.crypto.tink.aead.AeadConfig;
import com.google.crypto.tink.jwt.JwtPublicKeySign;
import com.google.crypto.tink.jwt.JwtPublicKeyVerify;
import com.google.crypto.tink.jwt.JwtSignatureConfig;
import dev.wardroom.contracts.Service;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** A folder of keys, one to a file and read on first use, so that a service can be given only those that it needs. */
@Singleton
public class Keyring {
    private static final String MASTER = "master.json";

    static {
        try {
            AeadConfig.register();
            JwtSignatureConfig.register();
        } catch (GeneralSecurityException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private final Path folder;
    private final Map<String, Object> primitives = new ConcurrentHashMap<>();

    public Keyring(@ConfigProperty(name = "wardroom.keys") Path folder) {
        this.folder = folder;
    }

    /** Makes the keys that the folder lacks. */
    public void generate() throws IOException, GeneralSecurityException {
        PrivateFiles.createFolder(folder);
        if (Files.notExists(folder.resolve(MASTER))) {
            write(MASTER, newKeyset("AES256_GCM"));
        }
        for (Service service : Service.values()) {
            if (Files.notExists(folder.resolve(privateKey(service)))
                    || Files.notExists(folder.resolve(publicKey(service)))) {
                KeysetHandle pair = newKeyset("JWT_ES256");
                write(privateKey(service), pair);
                write(publicKey(service), pair.getPublicKeysetHandle());
            }
        }
    }

    public JwtPublicKeySign signer(Service service) {
        return primitive(privateKey(service), JwtPublicKeySign.class);
    }

    public JwtPublicKeyVerify verifier(Service service) {
        return primitive(publicKey(service), JwtPublicKeyVerify.class);
    }

    Aead master() {
        return primitive(MASTER, Aead.class);
    }

    private static KeysetHandle newKeyset(String template) throws GeneralSecurityException {
        return KeysetHandle.generateNew(KeyTemplates.get(template).toParameters(), RegistryConfiguration.get());
    }

    private static String privateKey(Service service) {
        return service.id() + ".private.json";
    }

    private static String publicKey(Service service) {
        return service.id() + ".public.json";
    }

    private void write(String file, KeysetHandle keyset) throws IOException, GeneralSecurityException {
        PrivateFiles.write(
                folder.resolve(file),
                TinkJsonProtoKeysetFormat.serializeKeyset(
                        keyset, RegistryConfiguration.get(), InsecureSecretKeyAccess.get()));
    }

    private <P> P primitive(String file, Class<P> type) {
        return type.cast(primitives.computeIfAbsent(file, _ -> {
            try {
                return TinkJsonProtoKeysetFormat.parseKeyset(
                                Files.readString(folder.resolve(file)),
                                RegistryConfiguration.get(),
                                InsecureSecretKeyAccess.get())
                        .getPrimitive(RegistryConfiguration.get(), type);
            } catch (IOException | GeneralSecurityException e) {
                throw new IllegalStateException("Cannot read the key " + folder.resolve(file), e);
            }
        }));
    }
}
