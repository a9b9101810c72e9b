package dev.dollhouse.thymeleaf;

import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.engine.ITemplateHandler;
import org.thymeleaf.engine.ProcessorTemplateHandler;
import org.thymeleaf.model.ICDATASection;
import org.thymeleaf.model.ICloseElementTag;
import org.thymeleaf.model.IComment;
import org.thymeleaf.model.IDocType;
import org.thymeleaf.model.IModelVisitor;
import org.thymeleaf.model.IOpenElementTag;
import org.thymeleaf.model.IProcessingInstruction;
import org.thymeleaf.model.IStandaloneElementTag;
import org.thymeleaf.model.ITemplateEnd;
import org.thymeleaf.model.ITemplateStart;
import org.thymeleaf.model.IText;
import org.thymeleaf.model.IXMLDeclaration;

/**
 * Runs Thymeleaf's processors on each event that visits it, and passes the results to a handler.
 */
final class EventProcessor implements IModelVisitor {
  // Public but internal to Thymeleaf, so the tests run on the oldest supported version too.
  private final ProcessorTemplateHandler handler = new ProcessorTemplateHandler();

  EventProcessor(ITemplateContext context, ITemplateHandler next) {
    if (context instanceof RecordingContext recording) {
      recording.startModel();
    }
    handler.setContext(context);
    handler.setNext(next);
  }

  @Override
  public void visit(ITemplateStart event) {
    handler.handleTemplateStart(event);
  }

  @Override
  public void visit(ITemplateEnd event) {
    handler.handleTemplateEnd(event);
  }

  @Override
  public void visit(IXMLDeclaration event) {
    handler.handleXMLDeclaration(event);
  }

  @Override
  public void visit(IDocType event) {
    handler.handleDocType(event);
  }

  @Override
  public void visit(ICDATASection event) {
    handler.handleCDATASection(event);
  }

  @Override
  public void visit(IComment event) {
    handler.handleComment(event);
  }

  @Override
  public void visit(IText event) {
    handler.handleText(event);
  }

  @Override
  public void visit(IStandaloneElementTag event) {
    handler.handleStandaloneElement(event);
  }

  @Override
  public void visit(IOpenElementTag event) {
    handler.handleOpenElement(event);
  }

  @Override
  public void visit(ICloseElementTag event) {
    handler.handleCloseElement(event);
  }

  @Override
  public void visit(IProcessingInstruction event) {
    handler.handleProcessingInstruction(event);
  }
}
