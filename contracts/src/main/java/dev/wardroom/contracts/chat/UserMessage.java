package dev.wardroom.contracts.chat;

import java.util.List;

public record UserMessage(String author, Delivery delivery, List<Attachment> attachments) {}
