package dev.wardroom.platform.identity;

import dev.wardroom.contracts.Service;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The one service whose tokens a resource accepts. Without this annotation it is the gateway. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface CalledBy {
    Service value();
}
